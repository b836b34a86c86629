package org.mg.simulator.memory;

import java.util.ArrayList;
import java.util.List;
import org.mg.simulator.ptx.PtxModule;
import org.mg.simulator.ptx.Space;
import org.mg.simulator.ptx.Statement.Variable;

/**
 * The address space of one kernel: global memory, and its own parameters, shared variables and local variables. Those
 * have 32-bit addresses, which PTX maps into a <em>window</em> of its 64-bit generic addresses.
 */
public final class KernelMemory {
    private static final long WINDOW = 1L << 32;
    private static final int SLOT_SHIFT = 22;
    private static final int SLOTS = 1 << (32 - SLOT_SHIFT);

    private static final int MOST_PARAMETER_BYTES = 4096;
    private static final int MOST_SHARED_BYTES = 48 << 10;
    private static final int MOST_LOCAL_BYTES = 512 << 10;

    private final GlobalMemory global;
    private final List<MemoryRegion> variables = new ArrayList<>();

    public KernelMemory(GlobalMemory global) {
        this.global = global;
    }

    /** The offset that turns an address in this state space into a generic address. */
    public static long window(Space space) {
        return space == Space.SHARED || space == Space.LOCAL || space == Space.PARAM ? WINDOW : 0;
    }

    /** The variable gets exactly its declared alignment, so code that assumes more is caught. */
    public MemoryRegion add(Variable variable) {
        Space space = variable.space();
        long total = bytesIn(space) + variable.bytes();
        int most = switch (space) {
            case PARAM -> MOST_PARAMETER_BYTES;
            case SHARED -> MOST_SHARED_BYTES;
            case LOCAL -> MOST_LOCAL_BYTES;
            default -> throw PtxModule.refusal(variable.line(), "a ." + space + " variable cannot stand here");
        };
        if (total > most) {
            throw PtxModule.refusal(
                    variable.line(),
                    "the kernel needs " + total + " bytes of " + space + " memory, and CUDA allows " + most);
        }
        if (variables.size() == SLOTS) {
            throw PtxModule.refusal(variable.line(), "the kernel has more than " + SLOTS + " variables");
        }
        long start = WINDOW + ((2L * variables.size() + 1) << (SLOT_SHIFT - 1)) + Math.min(variable.alignment(), 1024);
        MemoryRegion region = new MemoryRegion(variable.name(), space, start, variable.bytes());
        variables.add(region);
        return region;
    }

    private long bytesIn(Space space) {
        return variables.stream()
                .filter(region -> region.space() == space)
                .mapToLong(MemoryRegion::size)
                .sum();
    }

    public void makeRoomFor(int threads) {
        for (MemoryRegion region : variables) {
            region.makeRoomFor(threads);
        }
    }

    /** The region of the given space that holds all the bytes at a generic address. */
    public MemoryRegion find(Space space, long address, int bytes) {
        long slot = (address - WINDOW) >>> SLOT_SHIFT;
        if (slot >= variables.size() && window(space) != 0) {
            throw GlobalMemory.nowhere(address - WINDOW, space);
        }
        MemoryRegion region = slot < variables.size() ? variables.get((int) slot) : global.find(address, bytes);
        if (space != Space.GENERIC && space != region.space()) {
            throw GlobalMemory.nowhere(address - window(space), space);
        }
        return GlobalMemory.requireInside(region, address, bytes);
    }
}
