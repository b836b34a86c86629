package org.mg.codegen.ir;

import static com.google.common.base.Preconditions.checkState;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/**
 * The scalar arithmetic of a structured op. Nodes refer to earlier ones by position, and the last is the result.
 *
 * @param <L> what the arithmetic starts from
 * @param origins by position, the source of the nodes that were fused in from other ops. It takes no part in equality,
 *     so that equal arithmetic on different lines shares a kernel.
 */
public record Payload<L>(List<Node<L>> nodes, Map<Integer, Span> origins) {
    public sealed interface Node<L> {}

    public record Leaf<L>(L value) implements Node<L> {}

    /** What the destination holds so far. */
    public record Accumulator<L>() implements Node<L> {}

    public record Apply<L>(ScalarFunction function, List<Integer> operands) implements Node<L> {}

    /** {@code a * b + c}, which may round only once. */
    public record MultiplyAdd<L>(int a, int b, int c) implements Node<L> {}

    /**
     * Two leaves whose product is added to the accumulator.
     *
     * <p>With a strong zero, a product kernel still multiplies plainly, which is faster and gives the same sum unless
     * that is NaN. It then sums those elements again, by the payload itself.
     */
    public record Product<L>(L a, L b, Multiplication multiplication) {
        public boolean hasStrongZero() {
            return multiplication == Multiplication.STRONG_ZERO;
        }

        /** Whether a multiply and its add may round only once. */
        public boolean mayFuse(boolean strictFp) {
            return multiplication == Multiplication.FUSED || (hasStrongZero() && !strictFp);
        }
    }

    public enum Multiplication {
        ROUNDED,
        FUSED,
        STRONG_ZERO
    }

    /** Gives equal nodes one position. */
    public static final class Builder<L> {
        private final Map<Node<L>, Integer> positions = new HashMap<>();
        private final List<Node<L>> nodes = new ArrayList<>();
        private final Map<Integer, Span> origins = new HashMap<>();

        public int add(Node<L> node) {
            return positions.computeIfAbsent(node, _ -> {
                nodes.add(node);
                return nodes.size() - 1;
            });
        }

        public int leaf(L value) {
            return add(new Leaf<>(value));
        }

        public int accumulator() {
            return add(new Accumulator<>());
        }

        public int apply(ScalarFunction function, Integer... operands) {
            return add(new Apply<>(function, List.of(operands)));
        }

        public int product(ScalarFunction times, List<Integer> factors) {
            return factors.stream().reduce((a, b) -> apply(times, a, b)).orElseThrow();
        }

        /** The accumulator plus the factors' product. */
        public int addProduct(List<Integer> factors, boolean mayFuse) {
            return mayFuse && factors.size() == 2
                    ? add(new MultiplyAdd<>(factors.get(0), factors.get(1), accumulator()))
                    : apply(ScalarFunction.ADD, accumulator(), product(ScalarFunction.MUL, factors));
        }

        /** Copies a payload in, with a node of this builder for each leaf and for the accumulator. */
        public <M> int include(Payload<M> payload, ToIntFunction<M> leaves, IntSupplier accumulator) {
            List<Integer> copies = new ArrayList<>();
            for (Node<M> node : payload.nodes) {
                copies.add(
                        switch (node) {
                            case Leaf<M> leaf -> leaves.applyAsInt(leaf.value);
                            case Accumulator<M> _ -> accumulator.getAsInt();
                            case Apply<M> apply ->
                                add(new Apply<>(apply.function, Each.map(apply.operands, copies::get)));
                            case MultiplyAdd<M> sum ->
                                add(new MultiplyAdd<>(copies.get(sum.a), copies.get(sum.b), copies.get(sum.c)));
                        });
                Span origin = payload.origins.get(copies.size() - 1);
                if (origin != null) {
                    origins.putIfAbsent(copies.getLast(), origin);
                }
            }
            return copies.getLast();
        }

        public Payload<L> build(int result) {
            checkState(result == nodes.size() - 1, "the result is not the last node");
            return new Payload<>(
                    List.copyOf(nodes), origins.isEmpty() ? Map.of() : Collections.unmodifiableMap(origins));
        }
    }

    public static <L> Payload<L> of(L leaf) {
        return new Payload<>(List.of(new Leaf<>(leaf)), Map.of());
    }

    /** With this origin for each node that has none. */
    public Payload<L> from(Span span) {
        Map<Integer, Span> all = new HashMap<>(origins);
        for (int position = 0; position < nodes.size(); position++) {
            all.putIfAbsent(position, span);
        }
        return new Payload<>(nodes, all);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Payload<?> payload && nodes.equals(payload.nodes);
    }

    @Override
    public int hashCode() {
        return nodes.hashCode();
    }

    public <M> Payload<M> map(Function<L, M> change) {
        Builder<M> builder = new Builder<>();
        return builder.build(builder.include(this, leaf -> builder.leaf(change.apply(leaf)), builder::accumulator));
    }

    public List<L> leaves() {
        List<L> leaves = new ArrayList<>();
        for (Node<L> node : nodes) {
            if (node instanceof Leaf<L> leaf) {
                leaves.add(leaf.value);
            }
        }
        return leaves;
    }

    public boolean accumulates() {
        return nodes.stream().anyMatch(Accumulator.class::isInstance);
    }

    /** The reduction that this is, if its last step folds one new value into the accumulator. */
    public Optional<Reduction> reduction() {
        return switch (nodes.getLast()) {
            case MultiplyAdd<L> sum when nodes.get(sum.c) instanceof Accumulator -> Optional.of(Reduction.SUM);
            case Apply<L> apply
            when nodes.get(apply.operands.getFirst()) instanceof Accumulator ->
                Stream.of(Reduction.values())
                        .filter(reduction -> reduction.combiner() == apply.function)
                        .findFirst();
            default -> Optional.empty();
        };
    }

    public Optional<Product<L>> product() {
        if (!reduction().equals(Optional.of(Reduction.SUM))) {
            return Optional.empty();
        }
        return switch (nodes.getLast()) {
            case MultiplyAdd<L> sum -> product(sum.a, sum.b, Multiplication.FUSED);
            case Apply<L> sum
            when nodes.get(sum.operands.get(1)) instanceof Apply<L> term && term.function == ScalarFunction.MUL ->
                product(term.operands.get(0), term.operands.get(1), Multiplication.ROUNDED);
            case Apply<L> sum
            when nodes.get(sum.operands.get(1)) instanceof Apply<L> term
                    && term.function == ScalarFunction.STRONG_MUL ->
                product(term.operands.get(0), term.operands.get(1), Multiplication.STRONG_ZERO);
            default -> Optional.empty();
        };
    }

    private Optional<Product<L>> product(int a, int b, Multiplication multiplication) {
        return nodes.get(a) instanceof Leaf<L> left && nodes.get(b) instanceof Leaf<L> right
                ? Optional.of(new Product<>(left.value, right.value, multiplication))
                : Optional.empty();
    }
}
