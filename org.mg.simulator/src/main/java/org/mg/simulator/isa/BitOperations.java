package org.mg.simulator.isa;

import static org.mg.simulator.ptx.PtxType.B32;
import static org.mg.simulator.ptx.PtxType.U32;

import org.mg.simulator.machine.Action;
import org.mg.simulator.machine.Source;
import org.mg.simulator.machine.Source.Register;
import org.mg.simulator.ptx.PtxType;

final class BitOperations {
    private static final LaneOperation FIELD =
            new LaneOperation((start, length, _) -> (start & 0xff) | ((length & 0xff) << 8));
    private static final LaneOperation INSERT = new LaneOperation(BitOperations::insert);

    private BitOperations() {}

    static void define(InstructionSet set) {
        for (PtxType t : PtxType.all("pred", "b16", "b32", "b64")) {
            set.binary("and", t, (a, b, _) -> a & b);
            set.binary("or", t, (a, b, _) -> a | b);
            set.binary("xor", t, (a, b, _) -> a ^ b);
            set.unary("not", t, (a, _, _) -> ~a);
        }
        for (PtxType t : PtxType.all("b16", "b32", "b64")) {
            set.unary("cnot", t, (a, _, _) -> t.value(a) == 0 ? 1 : 0);
            set.define("shl." + t, new LaneOperation((a, n, _) -> U32.value(n) < 64 ? a << n : 0, t, U32));
        }
        for (PtxType t : PtxType.all("b16", "b32", "b64", "u16", "u32", "u64", "s16", "s32", "s64")) {
            set.define("shr." + t, new LaneOperation((a, n, _) -> shiftRight(t, a, U32.value(n)), t, U32));
        }
        for (PtxType t : PtxType.all("b32", "b64")) {
            set.unary("popc", t, (a, _, _) -> Long.bitCount(t.value(a)));
            set.unary("clz", t, (a, _, _) -> t.bits() - 64L + Long.numberOfLeadingZeros(t.value(a)));
            set.unary("brev", t, (a, _, _) -> Long.reverse(a) >>> -t.bits());
            set.define("bfi." + t, operands -> {
                operands.requireCount(5);
                Register field = operands.temporary();
                return FIELD.of(field, operands.source(3, U32), operands.source(4, U32))
                        .then(INSERT.of(operands.register(0), operands.source(1, t), operands.source(2, t), field));
            });
        }
        for (PtxType t : PtxType.all("u32", "u64", "s32", "s64")) {
            set.define("bfe." + t, new LaneOperation((a, b, c) -> extract(t, a, b & 0xff, c & 0xff), t, U32, U32));
            set.unary("bfind", t, (a, _, _) -> highestBit(t, a));
            set.unary("bfind.shiftamt", t, (a, _, _) -> highestBit(t, a) < 0 ? -1 : t.bits() - 1 - highestBit(t, a));
        }
        set.ternary("shf.l.wrap", B32, (a, b, n) -> (joined(a, b) << (n & 31)) >>> 32);
        set.ternary("shf.r.wrap", B32, (a, b, n) -> joined(a, b) >>> (n & 31));
        set.ternary("shf.l.clamp", B32, (a, b, n) -> (joined(a, b) << Math.min(U32.value(n), 32)) >>> 32);
        set.ternary("shf.r.clamp", B32, (a, b, n) -> joined(a, b) >>> Math.min(U32.value(n), 32));
        set.ternary("prmt", B32, (a, b, selectors) -> permute(joined(a, b), selectors));
    }

    /** Replaces the bits of {@code word} from {@code start} on with those of {@code part}. */
    static Action insertion(Operands operands, Register word, Source part, int start, int length) {
        return INSERT.of(word, part, word, operands.constant(start | (length << 8)));
    }

    private static long insert(long part, long word, long field) {
        long start = field & 0xff;
        long mask = start < 64 ? ones(field >> 8) << start : 0;
        return (word & ~mask) | ((part << start) & mask);
    }

    private static long shiftRight(PtxType t, long a, long count) {
        if (t.isSigned()) {
            return t.value(a) >> Math.min(count, 63);
        }
        return count < 64 ? t.value(a) >>> count : 0;
    }

    private static long extract(PtxType t, long a, long start, long length) {
        long field = shiftRight(t, a, start);
        return t.isSigned() && length > 0 && length < 64 ? (field << -length) >> -length : field & ones(length);
    }

    private static long ones(long count) {
        return count < 64 ? (1L << count) - 1 : -1;
    }

    /** The position of the highest bit that differs from the sign, or -1. */
    private static long highestBit(PtxType t, long a) {
        long value = t.value(a);
        return 63L - Long.numberOfLeadingZeros(t.isSigned() && value < 0 ? ~value : value);
    }

    private static long joined(long low, long high) {
        return (high << 32) | U32.value(low);
    }

    private static long permute(long bytes, long selectors) {
        long result = 0;
        for (int index = 0; index < 4; index++) {
            long selector = selectors >> (4 * index);
            long chosen = (byte) (bytes >> (8 * (selector & 7)));
            result |= (((selector & 8) == 0 ? chosen : chosen >> 7) & 0xff) << (8 * index);
        }
        return result;
    }
}
