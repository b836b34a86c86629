package org.mg.codegen.backend.kernel;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Equalities;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.Payload;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.util.Each;

/**
 * Outlining: splits a kernel op into a {@link KernelForm}, which other launches can share, and the arguments of this
 * launch.
 */
final class Outliner {
    /** What becomes an argument although it is known. */
    enum Passing {
        NOTHING,
        NUMBERS,
        NUMBERS_AND_SIZES
    }

    private final Kernel kernel;
    private final Equalities equalities;
    private final boolean passesNumbers;
    private final LaunchArguments arguments;
    private final Addressing addressing;

    private Outliner(Op op, Equalities equalities, Optional<KernelAbi> abi, Passing passing) {
        this.kernel = (Kernel) op.kind();
        this.equalities = equalities;
        this.passesNumbers = passing != Passing.NOTHING;
        this.arguments = new LaunchArguments(passing == Passing.NUMBERS_AND_SIZES);
        this.addressing = new Addressing(op, equalities, abi, arguments);
    }

    /** @param abi for a GPU */
    static Launch outline(Op op, ElementType element, Equalities equalities, Optional<KernelAbi> abi, Passing passing) {
        Outliner outliner = new Outliner(op, equalities, abi, passing);
        if (abi.isPresent()) {
            outliner.addressing.passTensorsFirst();
        }
        List<Nest> stages = Each.map(outliner.kernel.stages(), outliner::nest);
        Size scratch = outliner.addressing.scratch();
        List<Launch.Argument> arguments = outliner.arguments.list();
        return new Launch(
                new KernelForm(
                        element, Each.map(arguments, Launch.Argument::type), stages, outliner.kernel.shared(), scratch),
                arguments);
    }

    private Nest nest(Generic stage) {
        int depth = stage.extents().size();
        Map<Access, SymbolicAddress> layouts = new HashMap<>();
        stage.reads().forEach(read -> layouts.put(read, addressing.layout(read, depth)));
        layouts.put(stage.output(), addressing.layout(stage.output(), depth));

        // A loop merges into the next where that only continues its walk through every tensor.
        List<Integer> loops = new ArrayList<>();
        List<Dim> extents = new ArrayList<>();
        Dim merged = Dim.ONE;
        for (int loop = 0; loop < depth; loop++) {
            merged = merged.times(equalities.simplify(stage.extents().get(loop)));
            if (!mergesIntoNext(stage, loop, layouts.values())) {
                loops.add(loop);
                extents.add(merged);
                merged = Dim.ONE;
            }
        }

        List<Size> sizes = Each.map(extents, arguments::size);
        Set<Generic.Source> exponents = passesNumbers ? exponents(stage.payload()) : Set.of();
        Payload<Nest.Input> payload = (kernel.stages().size() > 1
                        ? stage.payload().from(stage.span())
                        : stage.payload())
                .map(source -> switch (source) {
                    case Generic.Read(Access access) ->
                        new Nest.Load(addressing.address(requireNonNull(layouts.get(access)), loops));
                    case Generic.Literal(double value) ->
                        passesNumbers && !exponents.contains(source)
                                ? new Nest.PassedNumber(arguments.position(new Launch.Real(value)))
                                : new Nest.Literal(value);
                    case Generic.Position(Index.Affine index) ->
                        new Nest.Position(new Subscript(
                                Each.map(
                                        index.terms(),
                                        term -> new Index.Term(loops.indexOf(term.loop()), term.stride())),
                                arguments.size(index.offset())));
                });
        Address output = addressing.address(requireNonNull(layouts.get(stage.output())), loops);
        int parallel =
                (int) loops.stream().filter(loop -> loop < stage.parallel()).count();
        OptionalDouble filling = stage.start() instanceof Generic.Filled(double value)
                ? OptionalDouble.of(value)
                : OptionalDouble.empty();
        return new Nest(sizes, parallel, payload, output, filling);
    }

    /** A literal exponent stays one: its power is computed in another, cheaper way. */
    private static Set<Generic.Source> exponents(Payload<Generic.Source> payload) {
        Set<Generic.Source> exponents = new HashSet<>();
        for (Payload.Node<Generic.Source> node : payload.nodes()) {
            if (node instanceof Payload.Apply<Generic.Source> apply
                    && apply.function() == ScalarFunction.POW
                    && payload.nodes().get(apply.operands().get(1)) instanceof Payload.Leaf<Generic.Source> leaf) {
                exponents.add(leaf.value());
            }
        }
        return exponents;
    }

    private boolean mergesIntoNext(Generic stage, int loop, Collection<SymbolicAddress> layouts) {
        int next = loop + 1;
        if (addressing.describes()
                || loop < kernel.shared()
                || next == stage.parallel()
                || next == stage.extents().size()) {
            return false;
        }
        Dim inner = equalities.simplify(stage.extents().get(next));
        return layouts.stream().allMatch(layout -> layout.continues(loop, inner))
                && stage.payload().leaves().stream()
                        .noneMatch(source -> source instanceof Generic.Position(Index.Affine index)
                                && (index.uses(loop) || index.uses(next)));
    }
}
