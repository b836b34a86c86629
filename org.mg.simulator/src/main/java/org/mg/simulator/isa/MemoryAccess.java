package org.mg.simulator.isa;

import org.mg.simulator.machine.Action;
import org.mg.simulator.machine.Machine;
import org.mg.simulator.machine.Source;
import org.mg.simulator.machine.Traffic;
import org.mg.simulator.machine.Warp;
import org.mg.simulator.memory.Clock;
import org.mg.simulator.memory.MemoryRegion;
import org.mg.simulator.memory.Violation;
import org.mg.simulator.ptx.PtxType;
import org.mg.simulator.ptx.Space;

/** The base of loads, stores and atomic updates. It finds each lane's address, reports faults, and counts traffic. */
abstract class MemoryAccess implements Action {
    /** A lane's generic address is {@code ((base + offset) & mask) + window}. */
    record Pointer(Space space, Source base, long offset, long mask, long window) {}

    enum Direction {
        READ("a read"),
        WRITE("a write"),
        UPDATE("an atomic update");

        private final String noun;

        Direction(String noun) {
            this.noun = noun;
        }
    }

    final PtxType type;
    final int count;
    final int bytes;
    private final Pointer pointer;
    private final Direction direction;

    MemoryAccess(Pointer pointer, Direction direction, PtxType type, int count) {
        this.pointer = pointer;
        this.direction = direction;
        this.type = type;
        this.count = count;
        this.bytes = type.bytes() * count;
    }

    /** Fetches the operands, before the first lane. */
    abstract void prepare(Warp warp);

    abstract void touch(MemoryRegion region, long address, int lane, Clock clock, long stamp);

    @Override
    public final void run(Warp warp, int lanes) {
        Machine machine = warp.machine();
        Clock clock = machine.clock();
        long[] bases = pointer.base.values(warp);
        long[] addresses = machine.addresses();
        long firstStamp = clock.stamp(warp.step(), warp.thread(0), direction == Direction.UPDATE);
        prepare(warp);
        MemoryRegion region = null;
        int global = 0;
        int shared = 0;
        int lane = 0;
        try {
            for (int rest = lanes; rest != 0; rest &= rest - 1) {
                lane = Integer.numberOfTrailingZeros(rest);
                long address = ((bases[lane] + pointer.offset) & pointer.mask) + pointer.window;
                if (region == null || !region.contains(address, bytes)) {
                    region = machine.memory().find(pointer.space, address, bytes);
                    global = region.space() == Space.GLOBAL ? global | rest : global & ~rest;
                    shared = region.space() == Space.SHARED ? shared | rest : shared & ~rest;
                }
                region.requireAligned(address, bytes);
                touch(region, address, lane, clock, firstStamp + lane);
                addresses[lane] = address;
            }
        } catch (Violation violation) {
            throw machine.fault(violation, violation.describe(direction.noun, bytes), firstStamp + lane);
        }
        if (direction != Direction.WRITE) {
            count(machine.counters().reads, addresses, global, shared);
        }
        if (direction != Direction.READ) {
            count(machine.counters().writes, addresses, global, shared);
        }
    }

    private void count(Traffic traffic, long[] addresses, int global, int shared) {
        if (global != 0) {
            traffic.countGlobal(addresses, global, bytes);
        }
        if (shared != 0) {
            traffic.countShared(addresses, shared, bytes, count);
        }
    }
}
