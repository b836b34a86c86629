package org.mg.codegen.mlir.write;

import static org.mg.codegen.mlir.syntax.MlirType.Scalar.INDEX;
import static org.mg.dsl.program.ScalarFunction.ABS;
import static org.mg.dsl.program.ScalarFunction.ADD;
import static org.mg.dsl.program.ScalarFunction.DIV;
import static org.mg.dsl.program.ScalarFunction.EXP;
import static org.mg.dsl.program.ScalarFunction.FLOOR;
import static org.mg.dsl.program.ScalarFunction.GT;
import static org.mg.dsl.program.ScalarFunction.LOG1P;
import static org.mg.dsl.program.ScalarFunction.LT;
import static org.mg.dsl.program.ScalarFunction.MINIMUM;
import static org.mg.dsl.program.ScalarFunction.MUL;
import static org.mg.dsl.program.ScalarFunction.NE;
import static org.mg.dsl.program.ScalarFunction.NEG;
import static org.mg.dsl.program.ScalarFunction.RELU;
import static org.mg.dsl.program.ScalarFunction.SUB;
import static org.mg.dsl.program.ScalarFunction.WHERE;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Equalities;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Payload;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.read.ScalarOps;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.MlirRegion;
import org.mg.codegen.mlir.syntax.MlirValue;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/** A structured op as {@code linalg.generic}, or as {@code mg.generic} where that cannot say it. */
record GenericWriter(Emitter out, Equalities equalities, Generic generic) {
    void write() {
        out.at(generic.span());
        if (out.isUpstream()) {
            new Boxes(out, equalities, generic).write();
        } else {
            writeWhole();
        }
    }

    /** As one operation. */
    void writeWhole() {
        // Upstream gives a payload that ignores its destination a fresh buffer, so the rest of that would be lost.
        boolean losesTheRest = out.isUpstream()
                && !(generic.start() instanceof Generic.Unwritten)
                && !generic.payload().accumulates();
        List<Access> inputs = Stream.of(generic.reads(), generic.indexReads(), yardsticks())
                .flatMap(List::stream)
                .distinct()
                .toList();
        List<Access> accesses = Each.concat(inputs, List.of(generic.output()));
        List<Dim> symbols = Emitter.offsets(
                accesses.stream().flatMap(access -> access.indices().stream()).toList());
        boolean isLinalg = !losesTheRest && symbols.isEmpty() && loopsFollowFrom(accesses);

        List<MlirValue> operands = new ArrayList<>(out.values(Each.map(inputs, Access::tensor)));
        operands.add(destination());
        if (!isLinalg) {
            operands.addAll(out.sizes(Each.concat(generic.extents(), symbols)));
        }
        List<MlirValue> result = out.add(
                isLinalg ? "linalg.generic" : "mg.generic",
                operands,
                attributes(accesses, symbols),
                List.of(out.type(generic.result())),
                List.of(payload(inputs)));
        out.bind(List.of(generic.result()), result);
    }

    /** For upstream, an unread input along each loop that indexes nothing, as when a stretched tensor is summed. */
    private List<Access> yardsticks() {
        List<Access> yardsticks = new ArrayList<>();
        for (int loop : out.isUpstream() ? new Shape(generic.extents()).axes() : List.<Integer>of()) {
            if (!generic.output().uses(loop) && !Each.any(generic.reads(), read -> read.uses(loop))) {
                Tensor line = new Tensor(Shape.of(generic.extents().get(loop)));
                out.bind(List.of(line), List.of(out.empty(line.shape())));
                yardsticks.add(Access.of(line, List.of(Index.Affine.along(loop))));
            }
        }
        return yardsticks;
    }

    /** Upstream takes a loop's length from the axes that it indexes alone, and those must all have that length. */
    private boolean loopsFollowFrom(List<Access> accesses) {
        Set<Integer> measured = new HashSet<>();
        for (Access access : accesses) {
            for (int axis = 0; axis < access.tensor().rank(); axis++) {
                if (!(access.indices().get(axis) instanceof Index.Affine index)) {
                    return false;
                } else if (index.loneLoop().isPresent() && index.offset().is(0)) {
                    Dim extent = generic.extents().get(index.loneLoop().getAsInt());
                    if (!equalities
                            .simplify(extent)
                            .equals(equalities.simplify(access.tensor().dim(axis)))) {
                        return false;
                    }
                    measured.add(index.loneLoop().getAsInt());
                }
            }
        }
        return measured.size() == generic.extents().size();
    }

    MlirValue destination() {
        return switch (generic.start()) {
            case Generic.Existing(Tensor tensor) -> out.value(tensor);
            case Generic.Unwritten _ -> out.empty(generic.result().shape());
            case Generic.Filled(double value) -> {
                MlirValue empty = out.empty(generic.result().shape());
                yield out.add("linalg.fill", empty.type(), number(value), empty);
            }
        };
    }

    private Map<String, Attribute> attributes(List<Access> accesses, List<Dim> symbols) {
        int depth = generic.extents().size();
        Map<String, Attribute> attributes = new LinkedHashMap<>();
        attributes.put(
                "indexing_maps",
                new Attribute.Array(Each.map(accesses, access -> Emitter.map(depth, symbols, access.indices()))));
        attributes.put(
                "iterator_types",
                new Attribute.Array(IntStream.range(0, depth)
                        .mapToObj(loop -> new Attribute.Text(loop < generic.parallel() ? "parallel" : "reduction"))
                        .toList()));
        List<Attribute> lookups = new ArrayList<>();
        for (int operand = 0; operand < accesses.size(); operand++) {
            List<Index> indices = accesses.get(operand).indices();
            for (int axis = 0; axis < indices.size(); axis++) {
                if (indices.get(axis) instanceof Index.Indirect(Access source)) {
                    lookups.add(Attribute.Integers.of(List.of(operand, axis, accesses.indexOf(source))));
                }
            }
        }
        if (!lookups.isEmpty()) {
            attributes.put("lookups", new Attribute.Array(lookups));
        }
        return attributes;
    }

    private MlirRegion payload(List<Access> inputs) {
        // Sizes are computed once, outside the loops.
        Each.only(Generic.Position.class, generic.payload().leaves().stream())
                .filter(position -> !position.index().offset().is(0))
                .forEach(position -> out.size(position.index().offset()));
        List<MlirValue> arguments = IntStream.rangeClosed(0, inputs.size())
                .mapToObj(_ -> new MlirValue(out.real()))
                .toList();
        return out.region(arguments, "linalg.yield", () -> {
            List<MlirValue> values = new ArrayList<>();
            for (Payload.Node<Generic.Source> node : generic.payload().nodes()) {
                out.at(generic.payload().origins().getOrDefault(values.size(), generic.span()));
                values.add(
                        switch (node) {
                            case Payload.Accumulator<Generic.Source> _ -> arguments.getLast();
                            case Payload.Leaf<Generic.Source> leaf ->
                                switch (leaf.value()) {
                                    case Generic.Read(Access access) -> arguments.get(inputs.indexOf(access));
                                    case Generic.Literal(double value) -> literal(value);
                                    case Generic.Position(Index.Affine index) -> out.asNumber(position(index));
                                };
                            case Payload.Apply<Generic.Source> apply ->
                                apply(apply.function(), Each.select(values, apply.operands()));
                            case Payload.MultiplyAdd<Generic.Source> sum ->
                                contracted(
                                        "arith.addf",
                                        values.get(sum.c()),
                                        contracted("arith.mulf", values.get(sum.a()), values.get(sum.b())));
                        });
            }
            return List.of(values.getLast());
        });
    }

    private MlirValue position(Index.Affine index) {
        List<MlirValue> terms = new ArrayList<>(Each.map(index.terms(), this::position));
        if (index.isFixed() || !index.offset().is(0)) {
            terms.add(out.size(index.offset()));
        }
        return terms.stream()
                .reduce((a, b) -> out.add("arith.addi", INDEX, a, b))
                .orElseThrow();
    }

    private MlirValue position(Index.Term term) {
        MlirValue counter = out.add("linalg.index", List.of(), Map.of("dim", new Attribute.Whole(term.loop())), INDEX);
        return term.stride() == 1 ? counter : out.add("arith.muli", INDEX, counter, out.size(Dim.of(term.stride())));
    }

    private MlirValue apply(ScalarFunction function, List<MlirValue> operands) {
        MlirValue first = operands.getFirst();
        return switch (function) {
            case RELU -> out.add("arith.maximumf", out.real(), first, number(0));
            case LT, LE, GT, GE, EQ, NE ->
                out.add("arith.uitofp", out.real(), compare(function, first, operands.get(1)));
            case WHERE ->
                out.add("arith.select", out.real(), compare(NE, first, number(0)), operands.get(1), operands.get(2));
            case STRONG_MUL, STRONG_DIV, FLOORDIV, MOD, TANH_SLOPE, SIGMOID, SOFTPLUS ->
                out.isUpstream() ? spelledOut(function, operands) : named(function, operands);
            default -> named(function, operands);
        };
    }

    private MlirValue named(ScalarFunction function, List<MlirValue> operands) {
        return out.add(ScalarOps.name(function), operands, Map.of(), out.real());
    }

    /** The functions that upstream lacks, in terms of those that it has. */
    private MlirValue spelledOut(ScalarFunction function, List<MlirValue> operands) {
        MlirValue a = operands.getFirst();
        MlirValue b = operands.getLast();
        return switch (function) {
            case STRONG_MUL -> of(WHERE, a, of(WHERE, b, of(MUL, a, b), number(0)), number(0));
            case STRONG_DIV -> of(WHERE, a, of(DIV, a, b), number(0));
            case MOD -> {
                MlirValue rest = out.add("arith.remf", out.real(), a, b);
                MlirValue zero = of(WHERE, isNegative(b), number(-0.0), number(0));
                yield of(WHERE, rest, of(WHERE, of(NE, isNegative(rest), isNegative(b)), of(ADD, rest, b), rest), zero);
            }
            case FLOORDIV -> floorDivided(a, b);
            case SIGMOID -> of(DIV, of(EXP, of(MINIMUM, a, number(0))), of(ADD, decay(a), number(1)));
            case SOFTPLUS -> of(ADD, of(RELU, a), of(LOG1P, decay(a)));
            case TANH_SLOPE -> {
                MlirValue decay = decay(of(ADD, a, a));
                MlirValue sum = of(ADD, decay, number(1));
                yield of(DIV, of(MUL, number(4), decay), of(MUL, sum, sum));
            }
            default -> throw new IllegalArgumentException("upstream has " + function);
        };
    }

    /** By the exact remainder, as {@link ScalarFunction#FLOORDIV} goes. */
    private MlirValue floorDivided(MlirValue a, MlirValue b) {
        MlirValue rest = out.add("arith.remf", out.real(), a, b);
        MlirValue borrow = of(WHERE, rest, of(NE, isNegative(rest), isNegative(b)), number(0));
        MlirValue quotient = of(SUB, of(DIV, of(SUB, a, rest), b), borrow);
        MlirValue whole = of(FLOOR, quotient);
        MlirValue nearest = of(ADD, whole, of(GT, of(SUB, quotient, whole), number(0.5)));
        MlirValue plain = of(DIV, a, b);
        return of(WHERE, b, of(WHERE, quotient, nearest, of(MUL, plain, number(0))), plain);
    }

    private MlirValue isNegative(MlirValue a) {
        return of(LT, a, number(0));
    }

    /** {@code exp(-|a|)}, which cannot overflow. */
    private MlirValue decay(MlirValue a) {
        return of(EXP, of(NEG, of(ABS, a)));
    }

    private MlirValue of(ScalarFunction function, MlirValue... operands) {
        return apply(function, List.of(operands));
    }

    private MlirValue compare(ScalarFunction relation, MlirValue a, MlirValue b) {
        String predicate = (relation == NE ? "u" : "o") + relation.mnemonic();
        return out.compare(predicate, a, b);
    }

    private MlirValue contracted(String name, MlirValue a, MlirValue b) {
        return out.add(
                name,
                List.of(a, b),
                Map.of("fastmath", new Attribute.Opaque("#arith.fastmath", "contract")),
                out.real());
    }

    private MlirValue number(double value) {
        return out.number(value);
    }

    /** A seed or a size that an f32 cannot hold is written as an integer, since a draw needs all its digits. */
    private MlirValue literal(double value) {
        boolean isLongWhole = out.precision().round(value) != value
                && value == Math.rint(value)
                && Math.abs(value) < (double) Dim.MAX_SIZE;
        return isLongWhole
                ? out.add("arith.sitofp", out.real(), out.constant(new Attribute.Whole((long) value)))
                : number(value);
    }
}
