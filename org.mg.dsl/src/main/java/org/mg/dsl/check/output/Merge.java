package org.mg.dsl.check.output;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/** Joins the values that several ways through the code arrive with: the branches of an {@code if}, or a def's returns. */
public final class Merge {
    /** Two of the values whose shapes cannot agree. */
    public interface Clash {
        Rejection between(Operand first, Operand other);
    }

    private final Steps steps;
    private final Symbol boundary;
    private final List<List<Step>> endings;
    private final List<List<Variable>> yields;
    private final List<Variable> results = new ArrayList<>();
    private final Map<List<Dim>, Symbol> sizes = new LinkedHashMap<>();

    /** @param boundary symbols that are not older than this have values only inside a way */
    public Merge(Steps steps, int ways, Symbol boundary) {
        this.steps = steps;
        this.boundary = boundary;
        this.endings = Stream.<List<Step>>generate(ArrayList::new).limit(ways).toList();
        this.yields =
                Stream.<List<Variable>>generate(ArrayList::new).limit(ways).toList();
    }

    /** One value for each way. Where all have a {@code ?}, the result has one of its own. */
    public Value agreeing(List<Operand> values, String headline, Clash clash) {
        return Records.zip(values, values.getLast().span(), Records.keepingLabels(_ -> true, leaves -> {
            Operand first = leaves.getFirst();
            requireRanks(first, leaves, clash);
            return add(
                    leaves, new Shape(Each.map(first.shape().axes(), axis -> common(leaves, axis, clash))), headline);
        }));
    }

    /** One value for each way, all in the shape that the name had before. */
    public Value keeping(Operand before, List<Operand> values, String headline, Clash clash) {
        return Records.zip(
                Each.concat(List.of(before), values), values.getLast().span(), Records.keepingLabels(_ -> true, all -> {
                    Operand start = all.getFirst();
                    requireRanks(start, all, clash);
                    for (Operand leaf : all) {
                        for (int axis : start.shape().axes()) {
                            Dim a = start.shape().dim(axis);
                            Dim b = leaf.shape().dim(axis);
                            if (!a.equals(b) && !a.isUnknown() && !b.isUnknown()) {
                                throw clash.between(start, leaf);
                            }
                        }
                    }
                    return add(all.subList(1, all.size()), start.shape(), headline);
                }));
    }

    private static void requireRanks(Operand first, List<Operand> leaves, Clash clash) {
        for (Operand leaf : leaves) {
            if (leaf.shape().rank() != first.shape().rank()) {
                throw clash.between(first, leaf);
            }
        }
    }

    private Dim common(List<Operand> leaves, int axis, Clash clash) {
        List<Dim> dims = Each.map(leaves, leaf -> leaf.shape().dim(axis));
        List<Integer> known = Each.positions(dims, dim -> !dim.isUnknown() && dim.isOlderThan(boundary));
        for (int way : known) {
            if (!dims.get(way).equals(dims.get(known.getFirst()))) {
                throw clash.between(leaves.get(known.getFirst()), leaves.get(way));
            }
        }
        if (!known.isEmpty()) {
            return dims.get(known.getFirst());
        }
        return Set.copyOf(dims).size() == 1 && dims.getFirst().isOlderThan(boundary)
                ? dims.getFirst()
                : Dim.of(sizes.computeIfAbsent(
                        dims, _ -> Symbol.unknownDimension(leaves.getFirst().span())));
    }

    private Value add(List<Operand> leaves, Shape shape, String headline) {
        Variable result = steps.variable(shape, leaves.getFirst().span());
        for (int way = 0; way < leaves.size(); way++) {
            Operand leaf = leaves.get(way);
            List<Variable> yielded = yields.get(way);
            Shape own = leaf.shape();
            Shape fitted = new Shape(Each.map(
                    shape.axes(), axis -> shape.dim(axis).isOlderThan(boundary) ? shape.dim(axis) : own.dim(axis)));
            endings.get(way).addAll(steps.nested(() -> {
                for (int axis : own.axes()) {
                    if (!own.dim(axis).equals(fitted.dim(axis))) {
                        Failure failure = Failure.of(headline, "from ", fitted, " to ", own);
                        steps.add(new Step.Require(
                                Condition.equal(fitted.dim(axis), own.dim(axis)), failure, steps.place(leaf.span())));
                    }
                }
                yielded.add(steps.respell(leaf, fitted));
            }));
        }
        results.add(result);
        return new Value.Tensor(result);
    }

    /** The steps that end a way, and what it then hands over. */
    public Step.Block ending(int way) {
        return new Step.Block(List.copyOf(endings.get(way)), List.copyOf(yields.get(way)));
    }

    public List<Variable> results() {
        return List.copyOf(results);
    }

    /** The results' dimensions that depend on the way. */
    public List<Symbol> sizes() {
        return List.copyOf(sizes.values());
    }
}
