package org.mg.codegen.backend.host;

import com.google.common.collect.Iterators;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.Printed;
import org.mg.dsl.program.Template;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/** An array of {@code mgrt_item}s, which take an op's operands in order. */
final class Items {
    private static final Val NONE = Val.nullPointer();

    private final RuntimeCalls runtime;
    private final Iterator<Tensor> tensors;
    private final Iterator<Elements> elements;
    private final List<Val> words = new ArrayList<>();

    /** @param onHost the operands' memory */
    Items(RuntimeCalls runtime, Op op, List<Elements> onHost) {
        this.runtime = runtime;
        this.tensors = op.operands().iterator();
        this.elements = onHost.iterator();
    }

    void add(Printed item) {
        add(NONE, item);
    }

    private void add(Val name, Printed item) {
        Code code = runtime.code();
        switch (item) {
            case Printed.Text(Template text) -> {
                List<Val> values = Each.map(text.formats(), _ -> elements.next().first(code));
                Iterators.advance(tensors, values.size());
                Collections.addAll(
                        words,
                        runtime.unit().text(text.encoded()),
                        values.isEmpty() ? NONE : code.array(values),
                        Val.of(0),
                        NONE,
                        Val.of(0),
                        name,
                        NONE,
                        Val.of(Double.BYTES));
            }
            case Printed.Picture kind -> addHeading(kind.keyword(), 0);
            case Printed.Probe(int site) -> addHeading("probe", site);
            case Printed.Tensor _ -> addTensor(NONE, name, NONE);
            case Printed.Labels labels -> addTensor(NONE, name, runtime.unit().text(labels.encoded()));
            case Printed.Bytes _ -> addTensor(runtime.unit().text(""), name, NONE);
            case Printed.Fields(var fields) -> {
                Collections.addAll(
                        words, NONE, NONE, Val.of(0), NONE, Val.of(fields.size()), name, NONE, Val.of(Double.BYTES));
                fields.forEach((field, value) -> add(runtime.unit().text(field), value));
            }
        }
    }

    private void addHeading(String name, int number) {
        Collections.addAll(
                words,
                NONE,
                NONE,
                Val.of(number),
                NONE,
                Val.of(0),
                runtime.unit().text(name),
                NONE,
                Val.of(Double.BYTES));
    }

    private void addTensor(Val text, Val name, Val levels) {
        Shape shape = tensors.next().shape();
        Elements data = elements.next();
        Collections.addAll(
                words,
                text,
                data.address(),
                Val.of(shape.rank()),
                runtime.sizes().array(shape.dims()),
                Val.of(0),
                name,
                levels,
                data.type());
    }

    Val array() {
        return runtime.code().array(words);
    }
}
