package org.mg.codegen.backend.host;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.backend.math.MathLibrary;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Payload;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.util.Each;

/**
 * In a GPU's program, works out the {@link KnownNumbers} on the host, so that a branch on one does not wait for the GPU.
 */
final class HostScalars {
    private final Set<Tensor> known;
    private final Set<Tensor> neededOnDevice = new HashSet<>();
    private final Map<Tensor, Code.Cell> values = new HashMap<>();
    private final MathLibrary math;
    private final SizeCode sizes;
    private final Code code;

    HostScalars(Set<Tensor> known, Func function, MathLibrary math, SizeCode sizes, Code code) {
        this.known = known;
        this.math = math;
        this.sizes = sizes;
        this.code = code;
        if (!known.isEmpty()) {
            neededOnDevice.addAll(function.body().yields());
            List<Op> ops = new ArrayList<>();
            function.body().walk(op -> {
                ops.add(op);
                op.kind()
                        .regions()
                        .forEach(region -> neededOnDevice.addAll(region.block().yields()));
            });
            ops.reversed().forEach(this::noteNeeds);
        }
    }

    /** The later ops come first, so that a number is needed only if a kernel that is launched reads it. */
    private void noteNeeds(Op op) {
        if (!(op.kind() instanceof OpKind.Effect || replaces(op))) {
            neededOnDevice.addAll(op.operands());
        }
    }

    boolean has(Tensor tensor) {
        return known.contains(tensor);
    }

    /** Whether nothing on the GPU needs this kernel. */
    boolean replaces(Op op) {
        return isKnown(op) && !neededOnDevice.contains(op.result());
    }

    private boolean isKnown(Op op) {
        return op.kind() instanceof Kernel && op.results().size() == 1 && has(op.result());
    }

    void define(Tensor tensor, Val value) {
        if (has(tensor)) {
            values.put(tensor, code.cell(code.resize(value, code.real())));
        }
    }

    /** At the end of a branch, gives the results of its {@code if} their values. They have been defined before it. */
    void hand(List<Tensor> yields, List<Tensor> results) {
        Each.positions(results, this::has)
                .forEach(i -> cell(results.get(i)).set(cell(yields.get(i)).get()));
    }

    private Code.Cell cell(Tensor tensor) {
        return requireNonNull(values.get(tensor));
    }

    /** Works out the kernel's result, if that is known. */
    void compute(Op op) {
        if (!isKnown(op)) {
            return;
        }
        List<Val> numbers = new ArrayList<>();
        Payload<Nest.Input> payload = Kernel.loneStage(op)
                .orElseThrow()
                .payload()
                .map(source -> {
                    numbers.add(
                            switch (source) {
                                case Generic.Read(Access read) ->
                                    cell(read.tensor()).get();
                                case Generic.Literal(double value) -> Val.real(value);
                                case Generic.Position(Index.Affine index) -> code.toDouble(sizes.of(index.offset()));
                            });
                    return new Nest.PassedNumber(numbers.size() - 1);
                });
        Frame frame = new Frame(code, math, numbers, Val.nullPointer());
        define(op.result(), frame.evaluate(payload, input -> frame.scalar(input, List.of()), () -> code.real(0)));
    }

    /** In the host's memory. */
    Val address(Tensor tensor) {
        Val address = code.stackElements(1);
        code.store(cell(tensor).get(), address);
        return address;
    }
}
