package org.mg.codegen.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Supplier;
import org.mg.codegen.ir.Payload;
import org.mg.codegen.loops.Code;
import org.mg.codegen.loops.Opcode;
import org.mg.codegen.loops.Type;
import org.mg.codegen.loops.Val;
import org.mg.codegen.math.MathLibrary;
import org.mg.dsl.program.ScalarFunction;

/**
 * A kernel's arguments as its code sees them, and the code for one point of a nest.
 *
 * @param scratch the thread's working memory
 */
public record Frame(Code code, MathLibrary math, List<Val> arguments, Val scratch) {
    public Val size(Size size) {
        return switch (size) {
            case Size.Static(long value) -> Val.of(value);
            case Size.Passed(int argument) -> arguments.get(argument);
        };
    }

    public Val count(List<Size> extents) {
        return extents.stream().map(this::size).reduce(Val.of(1), code::mul);
    }

    /** The address at a point, which has a counter for each loop. */
    public Val pointer(Address address, List<Val> point) {
        Val offset = Val.of(0);
        for (int loop = 0; loop < point.size(); loop++) {
            offset = code.add(
                    offset, code.mul(point.get(loop), size(address.strides().get(loop))));
        }
        if (address.lookup().orElse(null) instanceof Address.Lookup(Address index, Size stride)) {
            offset = code.add(
                    offset, code.mul(code.toInteger(code.load(Type.F64, pointer(index, point))), size(stride)));
        }
        Val base = switch (address.base()) {
            case Address.Pointer(int argument) -> arguments.get(argument);
            case Address.Scratch(Size start) -> code.offset(scratch, size(start));
        };
        return code.offset(base, offset);
    }

    public Val scalar(Nest.Input input, List<Val> point) {
        return switch (input) {
            case Nest.Load(Address address) -> code.load(Type.F64, pointer(address, point));
            case Nest.Literal(double value) -> Val.real(value);
            case Nest.PassedNumber(int argument) -> arguments.get(argument);
            case Nest.Position(OptionalInt loop, Size offset) ->
                code.toFloat(loop.isPresent() ? code.add(point.get(loop.getAsInt()), size(offset)) : size(offset));
        };
    }

    /** The payload's value. What comes from scalars alone stays a scalar, where LLVM can hoist it. */
    public Val evaluate(Payload<Nest.Input> payload, Function<Nest.Input, Val> inputs, Supplier<Val> accumulator) {
        List<Val> values = new ArrayList<>();
        for (Payload.Node<Nest.Input> node : payload.nodes()) {
            code.at(payload.origins().get(values.size()));
            values.add(
                    switch (node) {
                        case Payload.Leaf<Nest.Input> leaf -> inputs.apply(leaf.value());
                        case Payload.Accumulator<Nest.Input> _ -> accumulator.get();
                        case Payload.Apply<Nest.Input> apply ->
                            apply(
                                    apply.function(),
                                    apply.operands().stream().map(values::get).toList());
                        case Payload.MultiplyAdd<Nest.Input> sum ->
                            code.apply(Opcode.MUL_ADD, values.get(sum.a()), values.get(sum.b()), values.get(sum.c()));
                    });
        }
        code.at(null);
        return values.getLast();
    }

    public Val apply(ScalarFunction function, List<Val> operands) {
        int lanes = operands.stream().mapToInt(Val::lanes).max().orElseThrow();
        return math.apply(
                code,
                function,
                operands.stream().map(operand -> code.splat(operand, lanes)).toList());
    }

    /** What the output holds at this point before anything is folded into it. */
    public Val start(Nest nest, List<Val> point) {
        return nest.filling().isPresent()
                ? Val.real(nest.filling().getAsDouble())
                : code.load(Type.F64, pointer(nest.output(), point));
    }

    /** The point with one counter replaced. */
    public static List<Val> with(List<Val> point, int loop, Val counter) {
        List<Val> moved = new ArrayList<>(point);
        moved.set(loop, counter);
        return moved;
    }
}
