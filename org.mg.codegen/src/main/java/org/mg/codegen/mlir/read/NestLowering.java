package org.mg.codegen.mlir.read;

import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Payload;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.AffineMap;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/**
 * Turns a {@link StructuredOp} into kernels. A kernel reorders its reduction, so it takes only a sum, a maximum or a minimum.
 * Any other reduction becomes a loop around an elementwise kernel, and so does a loop that an output's index adds to another.
 */
final class NestLowering {
    /** A payload that folds one term into its accumulator. */
    private record Fold(Reduction reduction, Term term) {}

    private final Builder out;
    private final Accesses accesses;
    private final StructuredOp nest;
    private final boolean strictFp;
    private final List<Integer> outputs;

    NestLowering(Builder out, Accesses accesses, boolean strictFp) {
        this.out = out;
        this.accesses = accesses;
        this.nest = accesses.nest;
        this.strictFp = strictFp;
        this.outputs =
                IntStream.range(nest.inputs(), nest.maps().size()).boxed().toList();
    }

    List<Tensor> results() {
        Set<Integer> inOrder = new TreeSet<>(accesses.indirectLoops());
        boolean folds = outputs.stream()
                .allMatch(output -> !readsAnother(output)
                        && (reductions(output).isEmpty() || fold(output).isPresent()));
        if (!folds || !inOrder.isEmpty()) {
            outputs.forEach(output -> inOrder.addAll(reductions(output)));
        }
        return loops(List.copyOf(inOrder), Map.of(), Each.select(accesses.operands, outputs));
    }

    /** As a running sum does, which sees each step of the other's reduction. */
    private boolean readsAnother(int output) {
        return yielded(output).operands().stream().anyMatch(operand -> operand >= nest.inputs() && operand != output);
    }

    private List<Integer> reductions(int output) {
        AffineMap map = nest.maps().get(output);
        return IntStream.range(0, nest.depth())
                .filter(loop -> !map.uses(loop))
                .boxed()
                .toList();
    }

    private Term yielded(int output) {
        return nest.yields().get(output - nest.inputs());
    }

    /** If a kernel may reduce this output. */
    private Optional<Fold> fold(int output) {
        if (!(yielded(output) instanceof Term.Applied(ScalarFunction function, List<Term> arguments, var _))
                || arguments.size() != 2) {
            return Optional.empty();
        }
        boolean isFirst = isElement(arguments.getFirst(), output);
        Term term = arguments.get(isFirst ? 1 : 0);
        return Stream.of(Reduction.values())
                .filter(reduction -> reduction.combiner() == function
                        && (isFirst || isElement(arguments.getLast(), output))
                        && term.operands().length() <= nest.inputs())
                .filter(reduction -> accesses.looksUp(output)
                        ? reduction == Reduction.SUM
                        : accesses.covers(output) && (startsFromNothing(output, reduction) || !strictFp))
                .map(reduction -> new Fold(reduction, term))
                .findFirst();
    }

    private static boolean isElement(Term term, int operand) {
        return term instanceof Term.Element element && element.operand() == operand;
    }

    private boolean startsFromNothing(int output, Reduction reduction) {
        return out.filling(accesses.operands.get(output)).equals(OptionalDouble.of(reduction.ofNothing()));
    }

    /** Puts a loop of the IR around the kernels for each of these loops. */
    private List<Tensor> loops(List<Integer> remaining, Map<Integer, Dim> counters, List<Tensor> current) {
        if (remaining.isEmpty()) {
            return Each.map(outputs, output -> new Stage(output, counters, current).write());
        }
        Symbol counter = Symbol.unknownDimension(out.span());
        Map<Integer, Dim> inside = new HashMap<>(counters);
        inside.put(remaining.getFirst(), Dim.of(counter));
        return out.loop(
                counter,
                accesses.extents().get(remaining.getFirst()),
                Optional.empty(),
                current,
                carried -> loops(remaining.subList(1, remaining.size()), inside, carried));
    }

    /** The kernel for one output. */
    private final class Stage {
        private final int output;
        private final List<Tensor> operands;
        private final List<Integer> parallel;
        private final List<Integer> order;
        private final List<Index.Affine> loops;
        private final boolean writesAll;
        private final Payload.Builder<Generic.Source> payload = new Payload.Builder<>();
        private final IdentityHashMap<Term, Integer> nodes = new IdentityHashMap<>();

        Stage(int output, Map<Integer, Dim> counters, List<Tensor> current) {
            this.output = output;
            this.operands = Each.concat(accesses.operands.subList(0, nest.inputs()), current);
            AffineMap map = nest.maps().get(output);
            this.parallel = map.results().stream()
                    .flatMap(sum -> sum.variables().stream())
                    .filter(loop -> loop < nest.depth() && !counters.containsKey(loop))
                    .distinct()
                    .toList();
            this.order = Each.concat(parallel, counters.isEmpty() ? reductions(output) : List.of());
            this.loops = IntStream.range(0, nest.depth())
                    .mapToObj(loop -> Optional.ofNullable(counters.get(loop))
                            .map(Index.Affine::fixed)
                            .orElseGet(() -> Index.Affine.along(order.indexOf(loop))))
                    .toList();
            this.writesAll =
                    accesses.covers(output) && counters.keySet().stream().noneMatch(map::uses);
        }

        Tensor write() {
            Tensor destination = operands.get(output);
            Generic.Start existing = new Generic.Existing(destination);
            if (order.size() == parallel.size()) {
                return kernel(node(yielded(output)), writesAll ? new Generic.Unwritten() : existing);
            }
            Fold fold = fold(output).orElseThrow();
            Reduction reduction = fold.reduction;
            Tensor total = kernel(step(fold), writesAll ? new Generic.Filled(reduction.ofNothing()) : existing);
            return !writesAll || startsFromNothing(output, reduction)
                    ? total
                    : out.apply(reduction.combiner(), destination, total);
        }

        /** A product is spelled as the language's own, however its factors were ordered, and so gets the same code. */
        private int step(Fold fold) {
            if (fold.reduction == Reduction.SUM
                    && fold.term instanceof Term.Applied(ScalarFunction function, List<Term> factors, var _)
                    && function == ScalarFunction.MUL
                    && factors.stream().allMatch(Term.Element.class::isInstance)) {
                List<Integer> leaves = factors.stream()
                        .sorted(Comparator.comparingInt(
                                factor -> factor.operands().length()))
                        .map(this::node)
                        .toList();
                return payload.addProduct(leaves, !strictFp);
            }
            int term = node(fold.term);
            return payload.apply(fold.reduction.combiner(), payload.accumulator(), term);
        }

        private int node(Term term) {
            Integer node = nodes.get(term);
            if (node == null) {
                node = switch (term) {
                    case Term.Element(int operand) when operand == output && !writesAll -> payload.accumulator();
                    case Term.Element(int operand) ->
                        payload.leaf(new Generic.Read(accesses.access(operand, operands.get(operand), loops)));
                    case Term.Given(Generic.Source source) -> payload.leaf(source.through(loops));
                    case Term.Applied applied ->
                        payload.add(new Payload.Apply<>(applied.function(), Each.map(applied.arguments(), this::node)));
                };
                nodes.put(term, node);
            }
            return node;
        }

        private Tensor kernel(int result, Generic.Start start) {
            Tensor written = new Tensor(operands.get(output).shape());
            out.add(Kernel.of(new Generic(
                    Each.select(accesses.extents(), order),
                    parallel.size(),
                    payload.build(result),
                    accesses.access(output, written, loops),
                    start,
                    out.span())));
            return written;
        }
    }
}
