package org.mg.simulator.isa;

import org.mg.gpu.Fault.Cause;
import org.mg.simulator.isa.LaneLoop.Scalar;
import org.mg.simulator.machine.Action;
import org.mg.simulator.machine.Source;
import org.mg.simulator.machine.Source.Register;
import org.mg.simulator.ptx.PtxType;

final class IntegerArithmetic {
    private IntegerArithmetic() {}

    static void define(InstructionSet set) {
        for (PtxType t : PtxType.all("u16", "u32", "u64", "s16", "s32", "s64")) {
            set.binary("add", t, (a, b, _) -> a + b);
            set.binary("sub", t, (a, b, _) -> a - b);
            set.binary("mul.lo", t, (a, b, _) -> a * b);
            set.binary("mul.hi", t, (a, b, _) -> highProduct(t, a, b));
            set.ternary("mad.lo", t, (a, b, c) -> a * b + c);
            set.ternary("mad.hi", t, (a, b, c) -> highProduct(t, a, b) + c);
            set.binary("min", t, (a, b, _) -> t.compare(a, b) <= 0 ? a : b);
            set.binary("max", t, (a, b, _) -> t.compare(a, b) >= 0 ? a : b);
            if (t.bits() < 64) {
                set.binary("mul.wide", t, (a, b, _) -> t.value(a) * t.value(b));
                set.define(
                        "mad.wide." + t,
                        new LaneOperation((a, b, c) -> t.value(a) * t.value(b) + c, t, t, t.doubled()));
            }
            if (t.isSigned()) {
                set.unary("neg", t, (a, _, _) -> -a);
                set.unary("abs", t, (a, _, _) -> Math.abs(t.value(a)));
                set.define("div." + t, division(t, (a, b, _) -> t.value(a) / t.value(b)));
                set.define("rem." + t, division(t, (a, b, _) -> t.value(a) % t.value(b)));
            } else {
                set.define("div." + t, division(t, (a, b, _) -> Long.divideUnsigned(t.value(a), t.value(b))));
                set.define("rem." + t, division(t, (a, b, _) -> Long.remainderUnsigned(t.value(a), t.value(b))));
            }
            if (t.bits() > 16) {
                PtxType u = new PtxType('u', t.bits());
                chain(set, "add", t, (a, b, c) -> a + b + c, (a, b, c) -> u.compare(a + b + c, a) < c ? 1 : 0);
                chain(set, "sub", t, (a, b, c) -> a - b - c, (a, b, c) -> u.compare(a, b) < c ? 1 : 0);
            }
        }
    }

    private static long highProduct(PtxType t, long a, long b) {
        if (t.bits() < 64) {
            return (t.value(a) * t.value(b)) >> t.bits();
        }
        return t.isSigned() ? Math.multiplyHigh(a, b) : Math.unsignedMultiplyHigh(a, b);
    }

    /** A GPU gives some unspecified quotient for a divisor of zero, which no correct kernel relies on. */
    private static Semantics division(PtxType t, Scalar scalar) {
        LaneOperation formula = new LaneOperation(scalar, t, t);
        return operands -> {
            Action divide = formula.decode(operands);
            Source divisor = operands.source(2, t);
            return (warp, lanes) -> {
                long[] divisors = divisor.values(warp);
                for (int rest = lanes; rest != 0; rest &= rest - 1) {
                    int lane = Integer.numberOfTrailingZeros(rest);
                    if (t.value(divisors[lane]) == 0) {
                        throw warp.fault(Cause.DIVISION_BY_ZERO, lane, "an integer is divided by zero");
                    }
                }
                divide.run(warp, lanes);
            };
        };
    }

    /**
     * Defines the carry-in, carry-out and carry-in-and-out forms of an addition or subtraction, with which PTX computes
     * on integers wider than a register. The function's third operand is the carry, 0 or 1.
     */
    private static void chain(InstructionSet set, String name, PtxType t, Scalar sum, Scalar carryOut) {
        LaneOperation result = new LaneOperation(sum, t, t);
        LaneOperation carry = new LaneOperation(carryOut, t, t);
        set.define(name + ".cc." + t, operands -> link(operands, result, carry, false, true));
        set.define(name + "c." + t, operands -> link(operands, result, carry, true, false));
        set.define(name + "c.cc." + t, operands -> link(operands, result, carry, true, true));
    }

    private static Action link(
            Operands operands, LaneOperation result, LaneOperation carry, boolean takes, boolean gives) {
        operands.requireCount(3);
        Source[] terms = result.sources(operands);
        Register flag = operands.hidden("carry");
        Source carryIn = takes ? flag : operands.constant(0);
        Action add = result.of(operands.register(0), terms[0], terms[1], carryIn);
        if (!gives) {
            return add;
        }
        Register carryOut = operands.temporary();
        return carry.of(carryOut, terms[0], terms[1], carryIn).then(add).then(LaneOperation.COPY.of(flag, carryOut));
    }
}
