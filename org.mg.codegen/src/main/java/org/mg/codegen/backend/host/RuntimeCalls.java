package org.mg.codegen.backend.host;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Statuses;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Span;

/** Calls from host code into the C runtime. */
record RuntimeCalls(Unit unit, Code code, Val context, SizeCode sizes) {
    Val allocate(Shape shape, Span span) {
        return Statuses.requireMemory(
                code,
                code.call(
                        Type.POINTER,
                        "mgrt_allocate",
                        context,
                        Val.of(shape.rank()),
                        sizes.array(shape.dims()),
                        site(span)));
    }

    void release(Val memory) {
        code.call(Type.VOID, "mgrt_release", context, memory);
    }

    /** The operands are in the host's memory. */
    void perform(OpKind.Effect effect, Op op, List<Val> operands) {
        Span span = op.span();
        switch (effect) {
            case OpKind.Check(Condition condition, Failure failure) ->
                code.when(
                        code.not(sizes.holds(condition)),
                        () -> require(
                                "mgrt_fail_check", unit.text(failure.template(span)), sizes.array(failure.sizes())));
            case OpKind.CheckWhole(Dim low, Dim high, String headline) ->
                require(
                        "mgrt_check_whole",
                        operands.getFirst(),
                        sizes.count(op.operand(0).shape()),
                        sizes.of(low),
                        sizes.of(high),
                        unit.text(headline),
                        site(span));
            case OpKind.DefineSize(var result, var operator, var left, var right) ->
                sizes.bind(result, sizes.apply(operator, left, right));
            case OpKind.ReadSize(Symbol result) ->
                sizes.bind(result, code.toInteger(code.loadElement(operands.getFirst())));
            case OpKind.Print(List<Optional<String>> items) -> print(items, op, operands);
            case OpKind.Save(String path) -> {
                Shape shape = op.operand(0).shape();
                require(
                        "mgrt_save",
                        unit.text(path),
                        operands.getFirst(),
                        Val.of(shape.rank()),
                        sizes.array(shape.dims()),
                        site(span));
            }
            case OpKind.EnterLine(int line) -> code.call(Type.VOID, "mgrt_enter_line", Val.of(line));
            case OpKind.Load _ -> throw new IllegalArgumentException("a load has a result");
        }
    }

    Val load(OpKind.Load load, Span span) {
        Val shape = code.stack(Shape.MAX_RANK);
        Val data = Statuses.requireMemory(
                code,
                code.call(
                        Type.POINTER,
                        "mgrt_load",
                        context,
                        unit.text(load.path()),
                        Val.of(load.dimensions().size()),
                        shape,
                        site(span)));
        sizes.load(load.dimensions(), shape);
        return data;
    }

    /** Each item is four words, as {@code mgrt_item} has them. */
    private void print(List<Optional<String>> items, Op op, List<Val> operands) {
        List<Val> words = new ArrayList<>();
        int next = 0;
        for (Optional<String> text : items) {
            if (text.isPresent()) {
                words.addAll(List.of(unit.text(text.get()), Val.nullPointer(), Val.of(0), Val.nullPointer()));
            } else {
                Shape shape = op.operand(next).shape();
                words.addAll(List.of(
                        Val.nullPointer(), operands.get(next++), Val.of(shape.rank()), sizes.array(shape.dims())));
            }
        }
        require("mgrt_print", code.array(words), Val.of(items.size()));
    }

    void require(String function, Val... arguments) {
        Statuses.require(code, function, context, arguments);
    }

    Val site(Span span) {
        return unit.text(span.toString());
    }
}
