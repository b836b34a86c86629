package org.mg.codegen.backend.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Opcode;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.backend.math.MathLibrary;
import org.mg.codegen.ir.Payload;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.util.Each;

/**
 * A kernel's arguments as registers of its code, and the code for one iteration of a loop nest.
 *
 * @param scratch the thread's working memory
 * @param firstRow the counters of the loops, as far as they are not 0, for which that memory starts
 */
public record Frame(Code code, MathLibrary math, List<Val> arguments, Val scratch, List<Val> firstRow) {
    public Frame(Code code, MathLibrary math, List<Val> arguments, Val scratch) {
        this(code, math, arguments, scratch, List.of());
    }

    public Frame startingAt(List<Val> row) {
        return new Frame(code, math, arguments, scratch, row);
    }

    public Frame withArgument(int position, Val value) {
        return new Frame(code, math, Each.with(arguments, position, value), scratch, firstRow);
    }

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
        Val offset = address.base() instanceof Address.Described described
                ? offset(described, point)
                : offset(address.strides(), point);
        if (address.lookup().isPresent()) {
            Address.Lookup lookup = address.lookup().get();
            offset = code.add(offset, code.mul(index(lookup, point), size(lookup.stride())));
        }
        Val base = switch (address.base()) {
            case Address.Pointer(int argument) -> arguments.get(argument);
            case Address.Described described -> arguments.get(described.elements());
            case Address.Scratch(Size start) ->
                code.element(scratch, code.sub(size(start), offset(address.strides(), firstRow)));
        };
        return code.element(base, offset);
    }

    private Val offset(List<Size> strides, List<Val> point) {
        Val offset = Val.of(0);
        for (int loop = 0; loop < point.size(); loop++) {
            offset = code.add(offset, code.mul(point.get(loop), size(strides.get(loop))));
        }
        return offset;
    }

    private Val offset(Address.Described described, List<Val> point) {
        Val offset = size(described.offset());
        for (int axis = 0; axis < described.subscripts().size(); axis++) {
            Subscript subscript = described.subscripts().get(axis);
            Val index = code.add(counters(subscript, point::get), size(subscript.offset()));
            offset = code.add(offset, code.mul(index, size(described.stride(axis))));
        }
        return offset;
    }

    /** The subscript without its offset. */
    private Val counters(Subscript subscript, IntFunction<Val> counters) {
        return subscript.terms().stream()
                .map(term -> code.mul(counters.apply(term.loop()), Val.of(term.stride())))
                .reduce(Val.of(0), code::add);
    }

    public Val index(Address.Lookup lookup, List<Val> point) {
        return code.toInteger(code.loadElement(pointer(lookup.index(), point)));
    }

    /** An element, or a number, which is an f64 in any precision. */
    public Val scalar(Nest.Input input, List<Val> point) {
        return switch (input) {
            case Nest.Load(Address address) -> code.loadElement(pointer(address, point));
            case Nest.Literal(double value) -> Val.real(value);
            case Nest.PassedNumber(int argument) -> arguments.get(argument);
            case Nest.Position(Subscript index) ->
                code.toDouble(code.add(
                        counters(index, loop -> code.resize(point.get(loop), Type.I64)), size(index.offset())));
        };
    }

    /** The payload's value. What comes from scalars alone stays a scalar, where LLVM can hoist it. */
    public Val evaluate(Payload<Nest.Input> payload, Function<Nest.Input, Val> inputs, Supplier<Val> accumulator) {
        List<Val> values = new ArrayList<>();
        IntFunction<Val> element = node -> code.resize(values.get(node), code.real());
        for (Payload.Node<Nest.Input> node : payload.nodes()) {
            code.at(payload.origins().get(values.size()));
            values.add(
                    switch (node) {
                        case Payload.Leaf<Nest.Input> leaf -> inputs.apply(leaf.value());
                        case Payload.Accumulator<Nest.Input> _ -> accumulator.get();
                        case Payload.Apply<Nest.Input> apply ->
                            apply(
                                    apply.function(),
                                    Each.map(
                                            apply.operands(),
                                            operand -> apply.function().isDraw()
                                                    ? whole(payload, values, operand)
                                                    : element.apply(operand)));
                        case Payload.MultiplyAdd<Nest.Input> sum ->
                            code.apply(
                                    Opcode.MUL_ADD,
                                    element.apply(sum.a()),
                                    element.apply(sum.b()),
                                    element.apply(sum.c()));
                    });
        }
        code.at(null);
        return element.apply(values.size() - 1);
    }

    /** A seed or a position, in f64. The sums and products that make a position are done again, without rounding. */
    private Val whole(Payload<Nest.Input> payload, List<Val> values, int node) {
        if (values.get(node).type().element() == Type.Element.F32
                && payload.nodes().get(node) instanceof Payload.Apply<Nest.Input>(var function, var operands)
                && (function == ScalarFunction.ADD || function == ScalarFunction.MUL)) {
            Val a = whole(payload, values, operands.getFirst());
            Val b = whole(payload, values, operands.getLast());
            return function == ScalarFunction.ADD ? code.add(a, b) : code.mul(a, b);
        }
        return code.resize(values.get(node), Type.F64);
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
                ? code.real(nest.filling().getAsDouble())
                : code.loadElement(pointer(nest.output(), point));
    }

    /** Takes one step of the nest, through its output's memory. */
    public void write(Nest nest, List<Val> point, Function<Nest.Input, Val> inputs) {
        code.store(evaluate(nest.payload(), inputs, () -> start(nest, point)), pointer(nest.output(), point));
    }
}
