package org.mg.simulator.memory;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.mg.gpu.DeviceException;
import org.mg.gpu.Fault.Cause;
import org.mg.simulator.ptx.Space;

/**
 * Global memory: allocations, and the global and constant variables of modules. Each sits in the middle of its own huge
 * range of addresses, a <em>slot</em>, so an index out of bounds never hits a neighbour. The first slot is reserved for
 * {@link KernelMemory}.
 */
public final class GlobalMemory {
    private static final int SLOT_SHIFT = 40;
    private static final int ALLOCATION_ALIGNMENT = 256;

    /** A freed slot is not reused until this many more have been freed, so that a use after free is caught. */
    private static final int QUARANTINE = 1 << 16;

    private final List<@Nullable MemoryRegion> slots = new ArrayList<>();
    private final Queue<Integer> freed = new ArrayDeque<>();
    private final long capacity;
    private long used;
    private int liveAllocations;

    public GlobalMemory(long capacity) {
        this.capacity = capacity;
        clear();
    }

    public void clear() {
        slots.clear();
        slots.add(null);
        freed.clear();
        used = 0;
        liveAllocations = 0;
    }

    public int liveAllocations() {
        return liveAllocations;
    }

    public MemoryRegion allocate(long bytes) {
        MemoryRegion region = add("an allocation", Space.GLOBAL, bytes, ALLOCATION_ALIGNMENT);
        liveAllocations++;
        return region;
    }

    /** The region gets exactly the alignment asked for, so code that assumes more is caught. */
    public MemoryRegion add(String name, Space space, long bytes, int alignment) {
        if (bytes < 0 || bytes > capacity - used) {
            throw new DeviceException(
                    DeviceException.Kind.OUT_OF_MEMORY,
                    "the simulator is out of memory: " + Long.toUnsignedString(bytes) + " bytes were asked for, with "
                            + used + " of " + capacity + " in use; use smaller tensors, or another device");
        }
        if (freed.size() <= QUARANTINE) {
            slots.add(null);
        }
        int slot = freed.size() <= QUARANTINE ? slots.size() - 1 : freed.remove();
        MemoryRegion region = new MemoryRegion(name, space, ((2L * slot + 1) << (SLOT_SHIFT - 1)) + alignment, bytes);
        slots.set(slot, region);
        used += bytes;
        return region;
    }

    public void free(long address) {
        long slot = address >>> SLOT_SHIFT;
        MemoryRegion region = slot < slots.size() ? slots.get((int) slot) : null;
        if (region == null || region.start() != address) {
            throw DeviceException.refused(
                    "cannot free 0x" + Long.toHexString(address) + ": it was freed before, or never allocated");
        }
        slots.set((int) slot, null);
        freed.add((int) slot);
        used -= region.size();
        liveAllocations--;
    }

    /** The region that holds all of these bytes. */
    public MemoryRegion find(long address, long bytes) {
        long slot = address >>> SLOT_SHIFT;
        if (slot == 0 || slot >= slots.size()) {
            throw nowhere(address, Space.GLOBAL);
        }
        MemoryRegion region = slots.get((int) slot);
        if (region == null) {
            throw new Violation(Cause.USE_AFTER_FREE, "goes to an allocation that has been freed");
        }
        return requireInside(region, address, bytes);
    }

    static MemoryRegion requireInside(MemoryRegion region, long address, long bytes) {
        if (bytes < 0 || !region.contains(address, bytes)) {
            throw new Violation(Cause.OUT_OF_BOUNDS, region.at(address - region.start()) + " is out of bounds");
        }
        return region;
    }

    static Violation nowhere(long address, Space space) {
        return new Violation(
                Cause.OUT_OF_BOUNDS,
                "at address 0x" + Long.toHexString(address) + " is out of bounds: no " + space + " memory is there");
    }
}
