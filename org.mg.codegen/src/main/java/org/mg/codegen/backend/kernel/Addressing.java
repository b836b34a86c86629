package org.mg.codegen.backend.kernel;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Equalities;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/**
 * Works out the base and the strides of each tensor for one launch of a kernel, and passes as arguments those that are
 * not constants.
 */
final class Addressing {
    private final Kernel kernel;
    private final Equalities equalities;
    private final Optional<KernelAbi> abi;
    private final LaunchArguments arguments;
    private final Map<Tensor, Generic> temporaries = new HashMap<>();
    private final Map<Tensor, Dim> scratchOffsets = new HashMap<>();
    private final Set<Tensor> singles = new HashSet<>();
    private Dim scratch = Dim.ZERO;

    /** @param abi for a GPU */
    Addressing(Op op, Equalities equalities, Optional<KernelAbi> abi, LaunchArguments arguments) {
        this.kernel = (Kernel) op.kind();
        this.equalities = equalities;
        this.abi = abi;
        this.arguments = arguments;
        for (Generic stage : kernel.stages()) {
            if (!op.results().contains(stage.result())) {
                temporaries.put(stage.result(), stage);
                Dim count = storedShape(stage.result()).count();
                boolean isSingle =
                        abi.isEmpty() && count.is(1) && singles.size() * Address.Scratch.ROWS < Address.Scratch.SINGLES;
                if (isSingle) {
                    scratchOffsets.put(stage.result(), Dim.of((long) singles.size() * Address.Scratch.ROWS));
                    singles.add(stage.result());
                } else {
                    scratchOffsets.put(stage.result(), scratch.plus(Dim.of(Address.Scratch.SINGLES)));
                    scratch = scratch.plus(count);
                }
            }
        }
    }

    Size scratch() {
        return arguments.size(scratch);
    }

    /** People launch GPU kernels too, and expect the inputs, then the outputs, then the sizes. */
    void passTensorsFirst() {
        List<Tensor> written = Each.map(kernel.stages(), Generic::result);
        for (Generic stage : kernel.stages()) {
            Each.concat(stage.reads(), stage.indexReads()).stream()
                    .filter(read -> !written.contains(read.tensor()))
                    .forEach(read -> pass(read, stage));
        }
        kernel.stages().stream()
                .filter(stage -> !temporaries.containsKey(stage.result()))
                .forEach(stage -> pass(stage.output(), stage));
    }

    private void pass(Access access, Generic stage) {
        if (describes()) {
            arguments.descriptor(access.tensor(), storedShape(access.tensor()));
        } else {
            arguments.position(new Launch.Pointer(
                    access.tensor(), layout(access, stage.extents().size()).offset()));
        }
    }

    boolean describes() {
        return abi.equals(Optional.of(KernelAbi.DESCRIPTOR));
    }

    SymbolicAddress layout(Access access, int depth) {
        Shape shape = storedShape(access.tensor());
        List<Dim> strides = new ArrayList<>(Collections.nCopies(depth, Dim.ZERO));
        Dim offset = Dim.ZERO;
        Optional<SymbolicAddress> lookup = Optional.empty();
        Dim lookupStride = Dim.ZERO;
        Dim stride = Dim.ONE;
        for (int axis = shape.rank() - 1; axis >= 0; axis--) {
            switch (isRowAxis(access.tensor(), axis)
                    ? Index.Affine.fixed(Dim.ZERO)
                    : access.indices().get(axis)) {
                case Index.Affine index -> {
                    offset = offset.plus(equalities.simplify(index.offset()).times(stride));
                    for (Index.Term term : index.terms()) {
                        strides.set(term.loop(), strides.get(term.loop()).plus(stride.times(Dim.of(term.stride()))));
                    }
                }
                case Index.Indirect(Access source) -> {
                    lookup = Optional.of(layout(source, depth));
                    lookupStride = stride;
                }
            }
            stride = axis == 0 ? stride : stride.times(shape.dim(axis));
        }
        if (abi.isEmpty() && temporaries.containsKey(access.tensor())) {
            strides.set(kernel.shared() - 1, singles.contains(access.tensor()) ? Dim.ONE : scratch);
        }
        return new SymbolicAddress(access, offset, strides, lookup, lookupStride);
    }

    /** A tensor that never leaves the kernel is kept for a few rows at a time, or on a GPU for one point. */
    private Shape storedShape(Tensor tensor) {
        List<Dim> dims = new ArrayList<>();
        for (int axis = 0; axis < tensor.rank(); axis++) {
            dims.add(isRowAxis(tensor, axis) ? Dim.ONE : equalities.simplify(tensor.dim(axis)));
        }
        return new Shape(dims);
    }

    private boolean isRowAxis(Tensor tensor, int axis) {
        Generic writer = temporaries.get(tensor);
        if (writer != null && abi.isPresent()) {
            return true;
        }
        return writer != null
                && writer.output().indices().get(axis) instanceof Index.Affine index
                && Each.any(index.terms(), term -> term.loop() < kernel.shared());
    }

    Address address(SymbolicAddress layout, List<Integer> loops) {
        Tensor tensor = layout.access().tensor();
        Dim inScratch = scratchOffsets.get(tensor);
        if (inScratch == null && describes()) {
            return described(layout, loops);
        }
        Address.Base base = inScratch != null
                ? new Address.Scratch(arguments.size(inScratch.plus(layout.offset())))
                : new Address.Pointer(arguments.position(new Launch.Pointer(tensor, layout.offset())));
        return new Address(
                base,
                Each.map(loops, loop -> arguments.size(layout.strides().get(loop))),
                layout.index()
                        .map(index -> new Address.Lookup(address(index, loops), arguments.size(layout.indexStride()))));
    }

    private Address described(SymbolicAddress layout, List<Integer> loops) {
        Tensor tensor = layout.access().tensor();
        List<Index> indices = layout.access().indices();
        Address.Described base = new Address.Described(
                arguments.descriptor(tensor, storedShape(tensor)), Each.map(indices, this::subscript));
        Function<Predicate<Index>, Size> strideWhere =
                which -> base.stride(Each.positions(indices, which).getFirst());
        return new Address(
                base,
                Each.map(
                        loops,
                        loop -> layout.strides().get(loop).isStatic()
                                ? arguments.size(layout.strides().get(loop))
                                : strideWhere.apply(index -> index instanceof Index.Affine && index.uses(loop))),
                layout.index()
                        .map(index -> new Address.Lookup(
                                address(index, loops), strideWhere.apply(Index.Indirect.class::isInstance))));
    }

    private Subscript subscript(Index index) {
        return switch (index) {
            case Index.Affine affine ->
                new Subscript(affine.terms(), arguments.size(equalities.simplify(affine.offset())));
            case Index.Indirect _ -> new Subscript(List.of(), new Size.Static(0));
        };
    }
}
