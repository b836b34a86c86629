package org.mg.simulator.isa;

import static org.mg.simulator.ptx.PtxType.B32;
import static org.mg.simulator.ptx.PtxType.PRED;

import java.util.List;
import java.util.function.IntBinaryOperator;
import org.mg.gpu.Fault.Cause;
import org.mg.simulator.machine.Action;
import org.mg.simulator.machine.Source;
import org.mg.simulator.machine.Source.Register;
import org.mg.simulator.machine.Warp;

/** Barriers, shuffles and votes: what threads do together. */
final class Collectives {
    private enum Shuffle {
        UP,
        DOWN,
        BUTTERFLY,
        INDEX;

        /** The lane to read from, or -1 if that lies outside the reader's segment of the warp. */
        int partner(int lane, int operand, int control) {
            int segmentBits = (control >> 8) & 31;
            int first = lane & segmentBits;
            int bound = first | (control & 31 & ~segmentBits);
            int partner = switch (this) {
                case UP -> lane - operand;
                case DOWN -> lane + operand;
                case BUTTERFLY -> lane ^ operand;
                case INDEX -> first | (operand & ~segmentBits);
            };
            return (this == UP ? partner >= bound : partner <= bound) ? partner : -1;
        }
    }

    private Collectives() {}

    static void define(InstructionSet set) {
        for (String name : List.of("bar.sync", "bar.cta.sync", "barrier.sync", "barrier.sync.aligned")) {
            set.define(name, operands -> {
                operands.requireCount(1);
                operands.requireConstant(0);
                return Warp::arriveAtBarrier;
            });
        }
        set.define("bar.warp.sync", Collectives::warpBarrier);
        set.define("shfl.sync.up.b32", operands -> shuffle(operands, Shuffle.UP));
        set.define("shfl.sync.down.b32", operands -> shuffle(operands, Shuffle.DOWN));
        set.define("shfl.sync.bfly.b32", operands -> shuffle(operands, Shuffle.BUTTERFLY));
        set.define("shfl.sync.idx.b32", operands -> shuffle(operands, Shuffle.INDEX));
        set.define("vote.sync.ballot.b32", operands -> vote(operands, (ayes, _) -> ayes));
        set.define("vote.sync.any.pred", operands -> vote(operands, (ayes, _) -> ayes != 0 ? 1 : 0));
        set.define("vote.sync.all.pred", operands -> vote(operands, (ayes, all) -> ayes == all ? 1 : 0));
        set.define("vote.sync.uni.pred", operands -> vote(operands, (ayes, all) -> ayes == 0 || ayes == all ? 1 : 0));
        set.define("activemask.b32", operands -> {
            operands.requireCount(1);
            Register result = operands.register(0);
            return (warp, lanes) -> {
                for (int rest = lanes; rest != 0; rest &= rest - 1) {
                    result.values(warp)[Integer.numberOfTrailingZeros(rest)] = lanes;
                }
            };
        });
    }

    /** Makes the action wait until every lane in the instruction's member mask has reached it. */
    private static Action together(Source members, Cause fault, Action action) {
        return (warp, lanes) -> {
            long[] masks = members.values(warp);
            int expected = 0;
            for (int rest = lanes; rest != 0; rest &= rest - 1) {
                int lane = Integer.numberOfTrailingZeros(rest);
                if (((masks[lane] >> lane) & 1) == 0) {
                    throw warp.divergence(fault, lane, "lane " + lane + " is not in its own member mask");
                }
                expected |= (int) masks[lane];
            }
            if (warp.meet(lanes, expected, fault)) {
                action.run(warp, lanes);
            }
        };
    }

    private static Action warpBarrier(Operands operands) {
        operands.requireCount(1);
        Source members = operands.source(0, B32);
        return together(members, Cause.DIVERGENT_BARRIER, (warp, lanes) -> {
            for (int rest = lanes; rest != 0; ) {
                int group = rest & (int) members.values(warp)[Integer.numberOfTrailingZeros(rest)];
                warp.machine().clock().passWarpBarrier(warp.thread(0), group);
                rest &= ~group;
            }
        });
    }

    private static Action shuffle(Operands operands, Shuffle mode) {
        operands.requireCount(5);
        List<Register> results = operands.registers(0, Math.min(2, operands.width(0)));
        Register result = results.getFirst();
        Register inRange = results.size() == 2 ? results.getLast() : operands.temporary();
        Source value = operands.source(1, B32);
        Source operand = operands.source(2, B32);
        Source control = operands.source(3, B32);
        Source members = operands.source(4, B32);
        long[] offered = new long[Warp.SIZE];
        return together(members, Cause.DIVERGENT_SHUFFLE, (warp, lanes) -> {
            System.arraycopy(value.values(warp), 0, offered, 0, Warp.SIZE);
            long[] operandOf = operand.values(warp);
            long[] controlOf = control.values(warp);
            long[] membersOf = members.values(warp);
            for (int rest = lanes; rest != 0; rest &= rest - 1) {
                int lane = Integer.numberOfTrailingZeros(rest);
                int partner = mode.partner(lane, (int) operandOf[lane] & 31, (int) controlOf[lane]);
                if (partner >= 0 && (((lanes & membersOf[lane]) >> partner) & 1) == 0) {
                    String how = "lane " + lane + " reads from lane " + partner + ", which takes no part";
                    throw warp.divergence(Cause.DIVERGENT_SHUFFLE, lane, how);
                }
                result.values(warp)[lane] = offered[partner < 0 ? lane : partner];
                inRange.values(warp)[lane] = partner < 0 ? 0 : 1;
            }
        });
    }

    /** A warp vote. {@code tally} gives its result from two masks: the lanes that vote yes, and all that vote. */
    private static Action vote(Operands operands, IntBinaryOperator tally) {
        operands.requireCount(3);
        Register result = operands.register(0);
        Source predicate = operands.source(1, PRED);
        Source members = operands.source(2, B32);
        return together(members, Cause.DIVERGENT_SHUFFLE, (warp, lanes) -> {
            int ayes = predicate.trueLanes(warp);
            for (int rest = lanes; rest != 0; rest &= rest - 1) {
                int lane = Integer.numberOfTrailingZeros(rest);
                int voters = lanes & (int) members.values(warp)[lane];
                result.values(warp)[lane] = tally.applyAsInt(ayes & voters, voters);
            }
        });
    }
}
