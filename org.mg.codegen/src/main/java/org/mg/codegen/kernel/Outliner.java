package org.mg.codegen.kernel;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Equalities;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.Payload;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/** Splits a kernel op into a form that other uses can share, and the arguments of this use. */
final class Outliner {
    /** An address whose sizes are still polynomials. */
    private record Layout(Tensor tensor, Dim offset, List<Dim> strides, Optional<Layout> index, Dim indexStride) {}

    private final Kernel kernel;
    private final Equalities equalities;
    private final boolean passesNumbers;
    private final Map<Launch.Argument, Integer> positions = new LinkedHashMap<>();
    private final Map<Tensor, Generic> temporaries = new HashMap<>();
    private final Map<Tensor, Dim> scratchOffsets = new HashMap<>();
    private Dim scratch = Dim.ZERO;

    private Outliner(Op op, Equalities equalities, boolean passesNumbers) {
        this.kernel = (Kernel) op.kind();
        this.equalities = equalities;
        this.passesNumbers = passesNumbers;
        for (Generic stage : kernel.stages()) {
            if (!op.results().contains(stage.result())) {
                temporaries.put(stage.result(), stage);
                scratchOffsets.put(stage.result(), scratch);
                scratch = scratch.plus(storedShape(stage.result()).count());
            }
        }
    }

    /** @param passesNumbers whether literal numbers become arguments too */
    static Launch outline(Op op, Equalities equalities, boolean passesNumbers) {
        Outliner outliner = new Outliner(op, equalities, passesNumbers);
        List<Nest> stages = Each.map(outliner.kernel.stages(), outliner::nest);
        Size scratch = outliner.size(outliner.scratch);
        List<Launch.Argument> arguments = List.copyOf(outliner.positions.keySet());
        return new Launch(
                new KernelForm(Each.map(arguments, Launch.Argument::type), stages, outliner.kernel.shared(), scratch),
                arguments);
    }

    private Nest nest(Generic stage) {
        int depth = stage.extents().size();
        Map<Access, Layout> layouts = new HashMap<>();
        stage.reads().forEach(read -> layouts.put(read, layout(read, depth)));
        layouts.put(stage.output(), layout(stage.output(), depth));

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

        Set<Generic.Source> exponents = passesNumbers ? exponents(stage.payload()) : Set.of();
        Payload<Nest.Input> payload = (kernel.stages().size() > 1
                        ? stage.payload().from(stage.span())
                        : stage.payload())
                .map(source -> switch (source) {
                    case Generic.Read(Access access) ->
                        new Nest.Load(address(requireNonNull(layouts.get(access)), loops));
                    case Generic.Literal(double value) ->
                        passesNumbers && !exponents.contains(source)
                                ? new Nest.PassedNumber(position(new Launch.Real(value)))
                                : new Nest.Literal(value);
                    case Generic.Position(Index.Affine index) ->
                        new Nest.Position(
                                index.isFixed() ? OptionalInt.empty() : OptionalInt.of(loops.indexOf(index.loop())),
                                size(index.offset()));
                });
        Address output = address(requireNonNull(layouts.get(stage.output())), loops);
        int parallel =
                (int) loops.stream().filter(loop -> loop < stage.parallel()).count();
        OptionalDouble filling = stage.start() instanceof Generic.Filled(double value)
                ? OptionalDouble.of(value)
                : OptionalDouble.empty();
        return new Nest(Each.map(extents, this::size), parallel, payload, output, filling);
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

    private boolean mergesIntoNext(Generic stage, int loop, Collection<Layout> layouts) {
        int next = loop + 1;
        if (loop < kernel.shared()
                || next == stage.parallel()
                || next == stage.extents().size()) {
            return false;
        }
        Dim inner = equalities.simplify(stage.extents().get(next));
        return layouts.stream().allMatch(layout -> continues(layout, loop, inner))
                && stage.payload().leaves().stream()
                        .noneMatch(source -> source instanceof Generic.Position(Index.Affine index)
                                && (index.uses(loop) || index.uses(next)));
    }

    private static boolean continues(Layout layout, int loop, Dim inner) {
        return layout.strides.get(loop).equals(layout.strides.get(loop + 1).times(inner))
                && layout.index.map(index -> continues(index, loop, inner)).orElse(true);
    }

    private Layout layout(Access access, int depth) {
        Shape shape = storedShape(access.tensor());
        List<Dim> strides = new ArrayList<>(Collections.nCopies(depth, Dim.ZERO));
        Dim offset = Dim.ZERO;
        Optional<Layout> lookup = Optional.empty();
        Dim lookupStride = Dim.ZERO;
        Dim stride = Dim.ONE;
        for (int axis = shape.rank() - 1; axis >= 0; axis--) {
            switch (isRowAxis(access.tensor(), axis)
                    ? Index.Affine.fixed(Dim.ZERO)
                    : access.indices().get(axis)) {
                case Index.Affine index -> {
                    offset = offset.plus(equalities.simplify(index.offset()).times(stride));
                    if (!index.isFixed()) {
                        strides.set(index.loop(), strides.get(index.loop()).plus(stride));
                    }
                }
                case Index.Indirect(Access source) -> {
                    lookup = Optional.of(layout(source, depth));
                    lookupStride = stride;
                }
            }
            stride = axis == 0 ? stride : stride.times(shape.dim(axis));
        }
        return new Layout(access.tensor(), offset, strides, lookup, lookupStride);
    }

    /** A tensor that never leaves the kernel is kept for one row at a time. */
    private Shape storedShape(Tensor tensor) {
        List<Dim> dims = new ArrayList<>();
        for (int axis = 0; axis < tensor.rank(); axis++) {
            dims.add(isRowAxis(tensor, axis) ? Dim.ONE : equalities.simplify(tensor.dim(axis)));
        }
        return new Shape(dims);
    }

    private boolean isRowAxis(Tensor tensor, int axis) {
        Generic writer = temporaries.get(tensor);
        return writer != null
                && writer.output().indices().get(axis) instanceof Index.Affine index
                && !index.isFixed()
                && index.loop() < kernel.shared();
    }

    private Address address(Layout layout, List<Integer> loops) {
        Dim inScratch = scratchOffsets.get(layout.tensor);
        Address.Base base = inScratch != null
                ? new Address.Scratch(size(inScratch.plus(layout.offset)))
                : new Address.Pointer(position(new Launch.Pointer(layout.tensor, layout.offset)));
        return new Address(
                base,
                Each.map(loops, loop -> size(layout.strides.get(loop))),
                layout.index.map(index -> new Address.Lookup(address(index, loops), size(layout.indexStride))));
    }

    private Size size(Dim size) {
        return size.isStatic() ? new Size.Static(size.value()) : new Size.Passed(position(new Launch.Whole(size)));
    }

    private int position(Launch.Argument argument) {
        return positions.computeIfAbsent(argument, _ -> positions.size());
    }
}
