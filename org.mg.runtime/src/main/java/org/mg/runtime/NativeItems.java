package org.mg.runtime;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.mg.dsl.program.Printed;
import org.mg.dsl.program.Template;

/** An array of the C runtime's {@code mgrt_item}s, which take some tensors in order. */
final class NativeItems {
    private final Arena memory;
    private final Iterator<Array> tensors;
    private final LongStream.Builder words = LongStream.builder();

    private NativeItems(Arena memory, List<Array> tensors) {
        this.memory = memory;
        this.tensors = tensors.iterator();
    }

    /** Gives the array's address. */
    static long allocate(Arena memory, List<Printed> items, List<Array> tensors) {
        NativeItems array = new NativeItems(memory, tensors);
        items.forEach(item -> array.add(0, item));
        return memory.allocateFrom(JAVA_LONG, array.words.build().toArray()).address();
    }

    private void add(long name, Printed item) {
        switch (item) {
            case Printed.Text(Template text) -> {
                double[] values = text.formats().stream()
                        .mapToDouble(_ -> tensors.next().data()[0])
                        .toArray();
                words.add(memory.allocateFrom(text.encoded()).address())
                        .add(memory.allocateFrom(JAVA_DOUBLE, values).address())
                        .add(0)
                        .add(0)
                        .add(0)
                        .add(name)
                        .add(0)
                        .add(Double.BYTES);
            }
            case Printed.Picture kind ->
                addBare(0, memory.allocateFrom(kind.keyword()).address());
            case Printed.Probe _ -> throw new IllegalArgumentException("only compiled code is traced");
            case Printed.Tensor _ -> addTensor(0, name, 0);
            case Printed.Labels labels ->
                addTensor(0, name, memory.allocateFrom(labels.encoded()).address());
            case Printed.Bytes _ -> addTensor(memory.allocateFrom("").address(), name, 0);
            case Printed.Fields(var fields) -> {
                addBare(fields.size(), name);
                fields.forEach((field, value) -> add(memory.allocateFrom(field).address(), value));
            }
        }
    }

    private void addBare(int fields, long name) {
        words.add(0).add(0).add(0).add(0).add(fields).add(name).add(0).add(Double.BYTES);
    }

    private void addTensor(long text, long name, long levels) {
        Array tensor = tensors.next();
        words.add(text)
                .add(tensor.copyTo(memory).address())
                .add(tensor.shape().length)
                .add(memory.allocateFrom(JAVA_LONG, tensor.shape()).address())
                .add(0)
                .add(name)
                .add(levels)
                .add(tensor.element().bytes());
    }
}
