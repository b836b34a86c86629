package org.mg.codegen.backend.host;

import java.util.List;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Statuses;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;

/**
 * What a routine of the host {@code unit} can ask of the GPU. Where a call fails, the routine returns its status. Sizes
 * are of type I64, and calls take effect in the order in which they are made.
 */
public record DeviceCalls(Unit unit, Code code, Val context) {
    /** Of a grid in blocks, or of a block in threads. None may be 0 or pass CUDA's limit. */
    public record Extents(Val x, Val y, Val z) {
        public static Extents of(Val x) {
            return new Extents(x, Val.of(1), Val.of(1));
        }
    }

    /** As {@code mgrt_direction} numbers them. */
    enum Direction {
        TO_DEVICE(0),
        TO_HOST(1),
        WITHIN_DEVICE(2);

        private final int code;

        Direction(int code) {
            this.code = code;
        }
    }

    /** The parameters are scalars of the types that the kernel declares. */
    public void launch(String kernel, Extents grid, Extents block, List<Val> parameters) {
        require(
                "mgpuLaunchKernel",
                unit.text(kernel),
                grid.x,
                grid.y,
                grid.z,
                block.x,
                block.y,
                block.z,
                code.array(parameters),
                Val.of(parameters.size()));
    }

    /** Uninitialised memory for a kernel's own use. The message for a lack of it names the {@code site}. */
    public Val allocate(Val elements, String site) {
        return allocate(List.of(elements), site);
    }

    Val allocate(List<Val> shape, String site) {
        return Statuses.requireMemory(
                code,
                code.call(
                        Type.POINTER,
                        "mgpuMemAlloc",
                        context,
                        Val.of(code.element().bytes()),
                        Val.of(shape.size()),
                        code.array(shape),
                        unit.text(site)));
    }

    /** May follow the memory's last launch at once. */
    public void release(Val memory) {
        require("mgpuMemFree", memory);
    }

    /** Ends the program as a failed check does. */
    public void fail(String message) {
        require("mgrt_fail_check", unit.text(message), Val.nullPointer());
    }

    void copy(Val target, Val source, Val elements, Direction direction) {
        require("mgpuMemcpy", target, source, code.bytes(elements), Val.of(direction.code));
    }

    void loadModule(Val ptx) {
        require("mgpuModuleLoadJIT", ptx);
    }

    void synchronize() {
        require("mgpuStreamSynchronize");
    }

    private void require(String function, Val... arguments) {
        Statuses.require(code, function, context, arguments);
    }
}
