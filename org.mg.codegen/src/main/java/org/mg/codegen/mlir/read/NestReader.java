package org.mg.codegen.mlir.read;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.AffineMap;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.codegen.mlir.syntax.MlirValue;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.util.Each;

/** Reads a structured operation, named or generic, as a {@link StructuredOp}, and verifies that. */
record NestReader(ProgramReader program, ValueTable values, MlirOp op) {
    /** The loops that index each operand. The sum goes over those that the last lacks. */
    private static final Map<String, List<String>> PRODUCTS = Map.of(
            "linalg.matmul", List.of("02", "21", "01"),
            "linalg.batch_matmul", List.of("013", "032", "012"),
            "linalg.matvec", List.of("01", "1", "0"),
            "linalg.vecmat", List.of("1", "10", "0"),
            "linalg.dot", List.of("0", "0", ""),
            "linalg.contract", List.of());

    static boolean reads(MlirOp op) {
        return op.name().equals("mg.generic")
                || (op.name().startsWith("linalg.")
                        && !List.of("linalg.yield", "linalg.index").contains(op.name()));
    }

    void read() {
        List<MlirValue> data = op.data();
        int inputs = data.size() - op.results().size();
        if (op.results().isEmpty()
                || inputs < 0
                || !MlirValue.types(data.subList(inputs, data.size())).equals(MlirValue.types(op.results()))) {
            throw op.error("needs outs, and results of their types");
        }
        op.requireCount(
                "size operand",
                op.sizes().size(),
                op.name().equals("mg.generic") ? op.sizes().size() : 0);
        op.results().forEach(result -> ValueTable.ranked(op, result));
        List<Tensor> operands = Each.map(data, value -> values.tensorOrNumber(op, value));
        if (op.name().equals("linalg.fill") && inputs == 1 && operands.size() == 2) {
            ScalarOps.requireType(op, data.subList(0, 1), values.real());
            double[] number = values.out.filling(operands.getFirst()).stream().toArray();
            if (number.length > 0) {
                values.define(op, values.out.fill(number[0], operands.getLast().shape()));
                return;
            }
        }
        StructuredOp nest = nest(operands, inputs);
        verify(nest, operands);
        List<Tensor> results =
                new NestLowering(values.out, new Accesses(values, op, nest, operands), program.strictFp()).results();
        IntStream.range(0, results.size())
                .forEach(i -> values.define(op, op.results().get(i), results.get(i)));
    }

    private StructuredOp nest(List<Tensor> operands, int inputs) {
        List<Integer> axes = operands.getLast().shape().axes();
        int rank = axes.size();
        return switch (op.name()) {
            case "linalg.generic", "mg.generic" -> {
                List<Boolean> loops = Each.map(
                        op.attribute("iterator_types", Attribute.Array.class).items(), this::isReduction);
                List<AffineMap> maps = Axes.items(op, "indexing_maps", AffineMap.class);
                yield new StructuredOp(maps, loops, new PayloadReader(values, op, loops.size()).read(operands.size()));
            }
            case "linalg.fill" -> copy(rank, List.of());
            case "linalg.copy" -> copy(rank, axes);
            case "linalg.transpose" -> copy(rank, Each.map(axes, Axes.permutation(op, rank)::indexOf));
            case "linalg.broadcast" -> copy(rank, without(axes, Axes.several(op, "dimensions", rank)));
            case "linalg.reduce" -> reduce(operands, inputs);
            case "linalg.map" -> {
                // Before MLIR 22, its payload had no argument for the output.
                int arguments = op.region()
                                .filter(body -> body.arguments().size() == inputs)
                                .isPresent()
                        ? inputs
                        : inputs + 1;
                op.requireCount("result", op.results().size(), 1);
                yield pointwise(rank, inputs, new PayloadReader(values, op, rank).read(arguments));
            }
            default -> PRODUCTS.containsKey(op.name()) ? product() : elementwise(rank);
        };
    }

    private boolean isReduction(Attribute iterator) {
        String kind = switch (iterator) {
            case Attribute.Text(String text) -> text;
            case Attribute.Opaque(String _, String body) -> body;
            default -> "";
        };
        if (!kind.equals("parallel") && !kind.equals("reduction")) {
            throw op.error("needs each of its iterator_types to be \"parallel\" or \"reduction\"");
        }
        return kind.equals("reduction");
    }

    private static List<Integer> without(List<Integer> axes, List<Integer> dropped) {
        return axes.stream().filter(Predicate.not(dropped::contains)).toList();
    }

    private StructuredOp copy(int rank, List<Integer> source) {
        op.requireCounts(2, 1);
        return new StructuredOp(
                List.of(AffineMap.picking(rank, source), AffineMap.identity(rank)),
                Collections.nCopies(rank, false),
                List.of(new Term.Element(0)));
    }

    private static StructuredOp pointwise(int rank, int inputs, List<Term> yields) {
        return new StructuredOp(
                Collections.nCopies(inputs + 1, AffineMap.identity(rank)), Collections.nCopies(rank, false), yields);
    }

    private StructuredOp elementwise(int rank) {
        ScalarFunction function = switch (op.name()) {
            case "linalg.max" -> ScalarFunction.MAXIMUM;
            case "linalg.min" -> ScalarFunction.MINIMUM;
            case "linalg.negf" -> ScalarFunction.NEG;
            case "linalg.powf" -> ScalarFunction.POW;
            default -> ScalarOps.function(op.name().replace("linalg.", "mg.")).orElseThrow();
        };
        op.requireCounts(function.arity() + 1, 1);
        List<Term> elements = IntStream.range(0, function.arity())
                .<Term>mapToObj(Term.Element::new)
                .toList();
        return pointwise(rank, function.arity(), List.of(Term.of(function, elements)));
    }

    private StructuredOp reduce(List<Tensor> operands, int inputs) {
        op.requireCount("result", op.results().size(), inputs);
        List<Integer> axes = operands.getFirst().shape().axes();
        List<Integer> summed = Axes.several(op, "dimensions", axes.size());
        List<AffineMap> maps = Each.concat(
                Collections.nCopies(inputs, AffineMap.identity(axes.size())),
                Collections.nCopies(inputs, AffineMap.picking(axes.size(), without(axes, summed))));
        return new StructuredOp(
                maps,
                Each.map(axes, summed::contains),
                new PayloadReader(values, op, axes.size()).read(operands.size()));
    }

    private StructuredOp product() {
        op.requireCounts(3, 1);
        List<List<Integer>> usual = Each.map(
                PRODUCTS.getOrDefault(op.name(), List.of()),
                digits -> digits.chars().mapToObj(digit -> digit - '0').toList());
        int depth = (int) usual.stream().flatMap(List::stream).distinct().count();
        List<AffineMap> maps = op.has("indexing_maps") || usual.isEmpty()
                ? Axes.items(op, "indexing_maps", AffineMap.class)
                : Each.map(usual, loops -> AffineMap.picking(depth, loops));
        op.requireCount("indexing map", maps.size(), 3);
        List<Boolean> isReduction = IntStream.range(0, maps.getLast().loops())
                .mapToObj(loop -> !maps.getLast().uses(loop))
                .toList();
        Term product = Term.of(ScalarFunction.MUL, List.of(new Term.Element(0), new Term.Element(1)));
        return new StructuredOp(
                maps, isReduction, List.of(Term.of(ScalarFunction.ADD, List.of(new Term.Element(2), product))));
    }

    private void verify(StructuredOp nest, List<Tensor> operands) {
        op.requireCount("indexing map", nest.maps().size(), operands.size());
        int symbols = Math.max(op.sizes().size() - nest.depth(), 0);
        for (int i = 0; i < operands.size(); i++) {
            IndexingMaps.requireForm(
                    op,
                    nest.maps().get(i),
                    nest.depth(),
                    symbols,
                    operands.get(i).rank());
        }
        for (int output = nest.inputs(); output < operands.size(); output++) {
            AffineMap map = nest.maps().get(output);
            for (int loop = 0; loop < nest.depth(); loop++) {
                if (!nest.isReduction().get(loop) && !map.uses(loop)) {
                    throw op.error("declares the loop d" + loop + " parallel, but it does not index the destination;"
                            + " all its steps write the same element, so declare it a reduction");
                }
            }
            boolean accumulates =
                    nest.yields().get(output - nest.inputs()).operands().get(output);
            boolean isEmpty = values.out
                    .producer(operands.get(output))
                    .filter(source -> source.kind() instanceof OpKind.Empty)
                    .isPresent();
            if (!accumulates && IntStream.range(0, nest.depth()).anyMatch(loop -> !map.uses(loop))) {
                program.warn(op, "the reduction's payload ignores its accumulator, so only its last step counts");
            } else if (accumulates && isEmpty) {
                program.warn(op, "this accumulates into a tensor.empty, whose elements are undefined; fill it first");
            }
        }
    }
}
