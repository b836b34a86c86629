package org.mg.codegen.ir.verify;

import static com.google.common.base.Preconditions.checkState;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import java.util.Set;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Region;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;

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
        if (op.kind() instanceof Kernel kernel) {
            kernel.stages().forEach(stage -> stage.extents().forEach(this::use));
        } else {
            op.kind().mapSizes(this::use);
        }
        checkState(
                level == Level.MG || !(op.kind() instanceof OpKind.Arithmetic), "a tensor operation outside a kernel");
        ShapeRules.check(op);
        op.kind().regions().forEach(this::region);
        op.results().forEach(this::define);
    }

    private void region(Region region) {
        int outside = visible.size();
        region.sizes().forEach(this::define);
        region.parameters().forEach(this::define);
        block(region.block());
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
