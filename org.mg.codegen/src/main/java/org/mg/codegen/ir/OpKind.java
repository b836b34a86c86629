package org.mg.codegen.ir;

import com.google.common.primitives.ImmutableDoubleArray;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.mg.dsl.program.Algorithm;
import org.mg.dsl.program.Complaint;
import org.mg.dsl.program.Counting;
import org.mg.dsl.program.Parameter;
import org.mg.dsl.program.Printed;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.program.Template;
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
                OpKind.Given,
                OpKind.Empty,
                OpKind.Alias,
                OpKind.Call,
                OpKind.Apply,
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

        /** Those of its results and parameters that the op itself needs, whoever else does. */
        default List<Tensor> essentials(Op op) {
            return List.of();
        }
    }

    /** Read-only values that are there for the whole run. */
    sealed interface Given extends OpKind {}

    record Constant(ImmutableDoubleArray values) implements Given {}

    /** The doubles in a file of the cache, which the run maps into memory. */
    record Mapped(Path file) implements Given {}

    /** Memory for {@link Update}s to fill. */
    record Empty() implements OpKind {}

    record Respell() implements Alias {}

    record Reshape() implements Alias {}

    record Call(Func callee, List<Dim> sizes, List<Symbol> sizeResults) implements OpKind {}

    /** Stays whole in the structured IR, and becomes a call into the runtime. */
    record Apply(Algorithm algorithm) implements OpKind {}

    /** A loop. The operands are the carried tensors' first values, the body yields their next ones, and the results are their last. */
    sealed interface Repeat extends Control {
        /** The most iterations that it makes. */
        Dim count();

        Region region();

        /** None for a loop that the source does not show. */
        Optional<Counting> counting();

        default Symbol counter() {
            return region().sizes().getFirst();
        }

        default List<Tensor> carried() {
            return region().parameters();
        }

        default Block body() {
            return region().block();
        }

        @Override
        default List<Region> regions() {
            return List.of(region());
        }

        @Override
        default List<Tensor> sources(Op op, Tensor tensor) {
            int carry = carried().indexOf(tensor);
            return carry < 0
                    ? List.of(carried().get(op.results().indexOf(tensor)))
                    : List.of(op.operand(carry), body().yields().get(carry));
        }

        @Override
        default Op keeping(Op op, Predicate<Tensor> isLive) {
            List<Integer> kept = Each.positions(carried(), isLive);
            Region smaller = Region.of(region().sizes(), Each.select(carried(), kept), body().yielding(kept));
            return new Op(
                    withRegions(List.of(smaller)),
                    Each.select(op.operands(), kept),
                    Each.select(op.results(), kept),
                    op.span());
        }
    }

    /** Runs exactly so many times. */
    record Loop(Dim count, Region region, Optional<Counting> counting) implements Repeat {
        @Override
        public Loop withRegions(List<Region> regions) {
            return new Loop(count, regions.getFirst(), counting);
        }
    }

    /**
     * Stops early once its first carried tensor, which has rank 0, is 0.
     *
     * @param trips gets the number of iterations that it made
     */
    record While(Dim count, Region region, Optional<Counting> counting, Symbol trips) implements Repeat {
        @Override
        public While withRegions(List<Region> regions) {
            return new While(count, regions.getFirst(), counting, trips);
        }

        @Override
        public List<Tensor> essentials(Op op) {
            return List.of(carried().getFirst());
        }

        /** The same iterations, for code that comes after it. */
        public Loop inHindsight() {
            return new Loop(Dim.of(trips), region, counting);
        }
    }

    /**
     * Runs its first region if the condition is not 0, and otherwise its second. The results are what that yields.
     *
     * @param sizes the results' dimensions that depend on the region
     */
    record If(Dim condition, List<Region> regions, List<Symbol> sizes) implements Control {
        @Override
        public If withRegions(List<Region> changed) {
            return new If(condition, changed, sizes);
        }

        @Override
        public List<Tensor> sources(Op op, Tensor tensor) {
            int result = op.results().indexOf(tensor);
            return Each.map(regions, region -> region.block().yields().get(result));
        }

        @Override
        public Op keeping(Op op, Predicate<Tensor> isLive) {
            List<Integer> kept = Each.positions(op.results(), isLive);
            List<Region> smaller =
                    Each.map(regions, region -> region.with(region.block().yielding(kept)));
            return new Op(withRegions(smaller), List.of(), Each.select(op.results(), kept), op.span());
        }

        @Override
        public List<Tensor> essentials(Op op) {
            List<Dim> own = Each.map(sizes, Dim::of);
            return op.results().stream()
                    .filter(result -> Each.any(result.shape().dims(), own::contains))
                    .toList();
        }
    }

    /**
     * Runs its region for each index below the count, and stacks what that yields. The first pass expands it.
     *
     * @param sizes the results' dimensions that the region works out
     */
    record Mapping(Dim count, Region region, List<Symbol> sizes) implements Control {
        public Symbol index() {
            return region.sizes().getFirst();
        }

        @Override
        public List<Region> regions() {
            return List.of(region);
        }

        @Override
        public Mapping withRegions(List<Region> regions) {
            return new Mapping(count, regions.getFirst(), sizes);
        }

        @Override
        public List<Tensor> sources(Op op, Tensor tensor) {
            return List.of(region.block().yields().get(op.results().indexOf(tensor)));
        }

        @Override
        public Op keeping(Op op, Predicate<Tensor> isLive) {
            return op;
        }

        @Override
        public List<Tensor> essentials(Op op) {
            return op.results();
        }
    }

    record Check(Condition condition, Failure failure) implements Effect {}

    /**
     * Each element of the operand is a whole number, at least {@code low} and less than {@code high}.
     */
    record CheckWhole(Dim low, Dim high, String headline) implements Effect {}

    record DefineSize(Symbol result, SizeOperator operator, Dim left, Dim right) implements Effect {}

    record ReadSize(Symbol result) implements Effect {}

    /** Fails where an element of the first operand is 0 or NaN. The others fill the holes, and stretch to its shape. */
    record Assert(Complaint complaint) implements Effect {}

    /** The items take the operands in order. */
    record Print(List<Printed> items) implements Effect {}

    /** The value of a {@code param}, with rank 0. */
    record Setting(Parameter parameter) implements Effect {}

    /** A {@link Fill} or a {@link FromSize} of rank 0 for the next effect to show, with all the digits that it has in f64. */
    record Exact(Arithmetic number) implements Effect {}

    record Load(List<Symbol> dimensions, String path, Optional<String> member) implements Effect {}

    /** The value takes the first operands, and the rest fill the holes of the path. */
    record Save(Printed value, Template path) implements Effect {}

    /** For a profile: the time from here on belongs to this line. */
    record EnterLine(int line) implements Effect {}

    record Fill(double value) implements Arithmetic {}

    record FromSize(Dim size) implements Arithmetic {}

    /** Each element is its own index along the axis. */
    record Iota(int axis) implements Arithmetic {}

    /**
     * The draw at each row-major position. Unless the seed is a size, it is the operand. If that has axes, so has the
     * result, before those that count the positions.
     */
    record Random(ScalarFunction draw, Optional<Dim> seed) implements Arithmetic {}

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

    /** A transpose, slice, broadcast, diagonal or sliding window: an index for each axis of the operand, over the result's axes. */
    record View(List<Index.Affine> indices) implements Arithmetic {}

    /**
     * The first operand, with the part that the indices pick replaced by the second, or increased by it. The indices
     * run over the second's axes. Only one that adds may have a {@linkplain Index.Affine#isWindow window}.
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
            case While loop -> List.of(loop.trips);
            case If choice -> choice.sizes;
            case Mapping map -> map.sizes;
            case Arithmetic _,
                    Apply _,
                    Alias _,
                    Given _,
                    Empty _,
                    Loop _,
                    Assert _,
                    Setting _,
                    Exact _,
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
            case Load(var dimensions, var path, var member) -> new Load(Each.map(dimensions, rename), path, member);
            case FromSize(var size) -> new FromSize(change.apply(size));
            case Exact(var number) -> new Exact((Arithmetic) number.mapSizes(change));
            case Random(var draw, var seed) -> new Random(draw, seed.map(change));
            case View(var indices) -> new View(Index.Affine.mapOffsets(indices, change));
            case Update(var indices, var adds) -> new Update(Index.Affine.mapOffsets(indices, change), adds);
            case Loop(var count, var region, var counting) ->
                new Loop(change.apply(count), region, counting.map(known -> known.map(change)));
            case While(var count, var region, var counting, var trips) ->
                new While(change.apply(count), region, counting.map(known -> known.map(change)), rename.apply(trips));
            case If(var condition, var regions, var sizes) ->
                new If(change.apply(condition), regions, Each.map(sizes, rename));
            case Mapping(var count, var region, var sizes) ->
                new Mapping(change.apply(count), region, Each.map(sizes, rename));
            case Kernel _ -> throw new IllegalArgumentException("its sizes are in its stages");
            case Given _,
                    Apply _,
                    Empty _,
                    Alias _,
                    Print _,
                    Assert _,
                    Setting _,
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

    /** The sizes that {@link #mapSizes} changes. */
    default List<Dim> mentions() {
        List<Dim> sizes = new ArrayList<>();
        mapSizes(size -> {
            sizes.add(size);
            return size;
        });
        return sizes;
    }
}
