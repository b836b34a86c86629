package org.mg.codegen.ir.verify;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Lists;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.Set;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;

/** Checks what every pass may rely on. A failure is a bug in the pass that ran last. */
public final class Verifier {
    public enum Level {
        MG,
        STRUCTURED
    }

    private final Level level;
    private final SequencedSet<Object> visible = new LinkedHashSet<>();
    private final Set<Object> everDefined = new HashSet<>();

    private Verifier(Level level) {
        this.level = level;
    }

    public static void verify(Program program, Level level, String pass) {
        for (Func function : program.functions()) {
            try {
                new Verifier(level).function(function);
            } catch (IllegalStateException e) {
                throw new IllegalStateException("after " + pass + ", in " + function.name() + ": " + e.getMessage(), e);
            }
        }
    }

    private void function(Func function) {
        function.head().sizes().forEach(this::define);
        function.parameters().forEach(this::define);
        block(function.body());
        function.sizeResults().forEach(this::use);
    }

    private void block(Block block) {
        for (Op op : block.ops()) {
            try {
                op(op);
            } catch (IllegalStateException e) {
                throw new IllegalStateException(
                        op.kind().getClass().getSimpleName() + " at " + op.span() + ": " + e.getMessage(), e);
            }
        }
        block.yields().forEach(this::use);
    }

    private void op(Op op) {
        op.operands().forEach(this::use);
        op.kind().defines().forEach(this::define);
        switch (op.kind()) {
            case OpKind.Loop loop -> loop(op, loop);
            case Kernel kernel -> {
                kernel.stages().forEach(stage -> stage.extents().forEach(this::use));
                KernelRules.check(op, kernel);
            }
            default -> {
                checkState(
                        level == Level.MG || !(op.kind() instanceof OpKind.Arithmetic),
                        "a tensor operation outside a kernel");
                op.kind().mapSizes(this::use);
                ShapeRules.check(op);
            }
        }
        op.results().forEach(this::define);
    }

    private void loop(Op op, OpKind.Loop loop) {
        use(loop.count());
        List<Shape> shapes = Lists.transform(op.operands(), Tensor::shape);
        for (List<Tensor> tensors : List.of(loop.carried(), loop.body().yields(), op.results())) {
            checkState(Lists.transform(tensors, Tensor::shape).equals(shapes), "a carried tensor changes its shape");
        }
        int outside = visible.size();
        define(loop.counter());
        loop.carried().forEach(this::define);
        block(loop.body());
        while (visible.size() > outside) {
            visible.removeLast();
        }
    }

    private void define(Object value) {
        checkState(everDefined.add(value), "a value is defined twice");
        visible.add(value);
        if (value instanceof Tensor tensor) {
            tensor.shape().dims().forEach(this::use);
        }
    }

    private void use(Tensor tensor) {
        checkState(visible.contains(tensor), "a tensor is used where it is not defined");
    }

    private Dim use(Dim size) {
        checkState(size.symbols().allMatch(visible::contains), "the size %s is used where it is not defined", size);
        return size;
    }
}
