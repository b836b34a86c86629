package org.mg.codegen.ir;

import com.google.common.primitives.ImmutableDoubleArray;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/**
 * What an op does. Dimensions that must agree are the same polynomial; after a run-time check that two are equal, a
 * {@link Respell} changes one into the other.
 */
public sealed interface OpKind
        permits OpKind.Effect,
                OpKind.Arithmetic,
                OpKind.Constant,
                OpKind.Empty,
                OpKind.Alias,
                OpKind.Call,
                OpKind.Control,
                Kernel {
    /** Stays where it is, used or not. */
    sealed interface Effect extends OpKind {}

    /** Only in the mg IR. The structured IR has a {@link Kernel} in its place. */
    sealed interface Arithmetic extends OpKind {}

    /** The result is the operand's memory under another shape. */
    sealed interface Alias extends OpKind {}

    /** Runs {@link Region}s. Passes know such an op only by these methods, so that each kind of control flow suits them all. */
    sealed interface Control extends OpKind {
        @Override
        List<Region> regions();

        Control withRegions(List<Region> regions);

        /** The tensors whose values one of the op's results, or a parameter of one of its regions, may take. */
        List<Tensor> sources(Op op, Tensor tensor);

        /** The op without the results and the parameters that are not live, and without what only feeds those. */
        Op keeping(Op op, Predicate<Tensor> isLive);
    }

    record Constant(ImmutableDoubleArray values) implements OpKind {}

    /** Memory for {@link Update}s to fill. */
    record Empty() implements OpKind {}

    record Respell() implements Alias {}

    record Reshape() implements Alias {}

    record Call(Func callee, List<Dim> sizes, List<Symbol> sizeResults) implements OpKind {}

    /** The operands are the carried tensors' first values, the body yields their next ones, and the results are their last. */
    record Loop(Dim count, Region region) implements Control {
        public Symbol counter() {
            return region.sizes().getFirst();
        }

        public List<Tensor> carried() {
            return region.parameters();
        }

        public Block body() {
            return region.block();
        }

        @Override
        public List<Region> regions() {
            return List.of(region);
        }

        @Override
        public Loop withRegions(List<Region> regions) {
            return new Loop(count, regions.getFirst());
        }

        @Override
        public List<Tensor> sources(Op op, Tensor tensor) {
            int carry = carried().indexOf(tensor);
            return carry < 0
                    ? List.of(carried().get(op.results().indexOf(tensor)))
                    : List.of(op.operand(carry), body().yields().get(carry));
        }

        @Override
        public Op keeping(Op op, Predicate<Tensor> isLive) {
            List<Integer> kept = Each.positions(carried(), isLive);
            Region smaller = Region.of(
                    region.sizes(),
                    Each.select(carried(), kept),
                    new Block(body().ops(), Each.select(body().yields(), kept)));
            return new Op(
                    new Loop(count, smaller),
                    Each.select(op.operands(), kept),
                    Each.select(op.results(), kept),
                    op.span());
        }
    }

    record Check(Condition condition, Failure failure) implements Effect {}

    /**
     * Each element of the operand is a whole number, at least {@code low} and less than {@code high}. A second operand
     * has one element, which is 0 just if the check fails.
     */
    record CheckWhole(Dim low, Dim high, String headline) implements Effect {}

    record DefineSize(Symbol result, SizeOperator operator, Dim left, Dim right) implements Effect {}

    record ReadSize(Symbol result) implements Effect {}

    /** Each item is a text, or else the next operand. */
    record Print(List<Optional<String>> items) implements Effect {}

    record Load(List<Symbol> dimensions, String path) implements Effect {}

    record Save(String path) implements Effect {}

    /** For a profile: the time from here on belongs to this line. */
    record EnterLine(int line) implements Effect {}

    record Fill(double value) implements Arithmetic {}

    record FromSize(Dim size) implements Arithmetic {}

    /** Each element is its own index along the axis. */
    record Iota(int axis) implements Arithmetic {}

    /** Operands of rank 0, and their dimensions of a static 1, stretch. */
    record Elementwise(ScalarFunction function) implements Arithmetic {}

    /** The axes stay, with size 1. */
    record Reduce(Reduction reduction, List<Integer> axes) implements Arithmetic {}

    /**
     * A sum of products. No operand repeats a label; those that the output lacks are summed, lowest outermost.
     *
     * @param strongZero whether the factors multiply by {@link ScalarFunction#STRONG_MUL}, as those of a derivative do
     */
    record Contract(List<List<Integer>> inputs, List<Integer> output, boolean strongZero) implements Arithmetic {
        public Contract {
            inputs = List.copyOf(inputs);
            output = List.copyOf(output);
        }

        public static Contract matrixProduct(boolean strongZero) {
            return new Contract(List.of(List.of(0, 2), List.of(2, 1)), List.of(0, 1), strongZero);
        }
    }

    /** A transpose, slice, broadcast or diagonal: an index for each axis of the operand, over the result's axes. */
    record View(List<Index.Affine> indices) implements Arithmetic {}

    /**
     * The first operand, with the part that the indices pick replaced by the second, or increased by it. The indices
     * run over the second's axes.
     */
    record Update(List<Index.Affine> indices, boolean adds) implements Arithmetic {}

    /** Of a table and indices along the axis, which stretch to the result's shape. */
    record Gather(int axis) implements Arithmetic {}

    /** Of a table, indices, and values to add there: the transpose of {@link Gather}. */
    record Scatter(int axis) implements Arithmetic {}

    record StopGradient() implements Arithmetic {}

    /** Of a one-element tensor and the tensors to differentiate it by. The first pass expands it. */
    record Grad() implements Arithmetic {}

    default List<Region> regions() {
        return List.of();
    }

    /** The symbols that get their values here, for the ops that follow. */
    default List<Symbol> defines() {
        return switch (this) {
            case Call call -> call.sizeResults;
            case DefineSize define -> List.of(define.result);
            case ReadSize read -> List.of(read.result);
            case Load load -> load.dimensions;
            case Arithmetic _,
                    Alias _,
                    Constant _,
                    Empty _,
                    Control _,
                    Kernel _,
                    Check _,
                    CheckWhole _,
                    Print _,
                    Save _,
                    EnterLine _ -> List.of();
        };
    }

    /** With each size changed, the defined symbols too. Regions are left as they are. Not for a kernel. */
    default OpKind mapSizes(UnaryOperator<Dim> change) {
        UnaryOperator<Symbol> rename =
                symbol -> change.apply(Dim.of(symbol)).asSymbol().orElseThrow();
        return switch (this) {
            case Call(var callee, var sizes, var results) ->
                new Call(
                        callee,
                        sizes.stream().map(change).toList(),
                        results.stream().map(rename).toList());
            case Check(var condition, var failure) -> new Check(condition.map(change), failure.map(change));
            case CheckWhole(var low, var high, var headline) ->
                new CheckWhole(change.apply(low), change.apply(high), headline);
            case DefineSize(var result, var operator, var left, var right) ->
                new DefineSize(rename.apply(result), operator, change.apply(left), change.apply(right));
            case ReadSize(var result) -> new ReadSize(rename.apply(result));
            case Load(var dimensions, var path) ->
                new Load(dimensions.stream().map(rename).toList(), path);
            case FromSize(var size) -> new FromSize(change.apply(size));
            case View(var indices) -> new View(Index.Affine.mapOffsets(indices, change));
            case Update(var indices, var adds) -> new Update(Index.Affine.mapOffsets(indices, change), adds);
            case Loop(var count, var region) -> new Loop(change.apply(count), region);
            case Kernel _ -> throw new IllegalArgumentException("its sizes are in its stages");
            case Constant _,
                    Empty _,
                    Alias _,
                    Print _,
                    Save _,
                    EnterLine _,
                    Fill _,
                    Iota _,
                    Elementwise _,
                    Reduce _,
                    Contract _,
                    Gather _,
                    Scatter _,
                    StopGradient _,
                    Grad _ -> this;
        };
    }
}
