package org.mg.simulator.isa;

import static org.mg.simulator.ptx.PtxType.PRED;

import java.util.List;
import java.util.Map;
import org.mg.simulator.isa.LaneLoop.Scalar;
import org.mg.simulator.machine.Action;
import org.mg.simulator.machine.Source;
import org.mg.simulator.machine.Source.Register;
import org.mg.simulator.ptx.PtxType;

/**
 * {@code setp} and {@code selp}. A relation such as {@code le} is a bit mask of the outcomes that satisfy it, here
 * "less" and "equal".
 */
final class Comparisons {
    private static final int LESS = 1;
    private static final int EQUAL = 2;
    private static final int GREATER = 4;
    private static final int UNORDERED = 8;

    private static final Map<String, Integer> EQUALITIES = Map.of("eq", EQUAL, "ne", LESS | GREATER);
    private static final Map<String, Integer> ORDERS =
            Map.of("lt", LESS, "le", LESS | EQUAL, "gt", GREATER, "ge", GREATER | EQUAL);
    private static final Map<String, Integer> UNSIGNED_ORDERS =
            Map.of("lo", LESS, "ls", LESS | EQUAL, "hi", GREATER, "hs", GREATER | EQUAL);

    /**
     * The {@code .and}, {@code .or} and {@code .xor} of {@code setp}. Their operands are the comparison's result,
     * another predicate, and 1 to negate the comparison.
     */
    private static final Map<String, LaneOperation> COMBINATIONS = Map.of(
            "", new LaneOperation((p, _, negate) -> p ^ negate),
            ".and", new LaneOperation((p, q, negate) -> (p ^ negate) & q),
            ".or", new LaneOperation((p, q, negate) -> (p ^ negate) | q),
            ".xor", new LaneOperation((p, q, negate) -> p ^ negate ^ q));

    private Comparisons() {}

    static void define(InstructionSet set) {
        for (PtxType t : PtxType.all("b16", "b32", "b64", "u16", "u32", "u64", "s16", "s32", "s64", "f32", "f64")) {
            set.define("selp." + t, new LaneOperation((a, b, p) -> b ^ ((a ^ b) & -(p & 1)), t, t, PRED));
            EQUALITIES.forEach((name, relation) -> define(set, name, t, relation));
            if (t.family() != 'b') {
                ORDERS.forEach((name, relation) -> define(set, name, t, relation));
            }
            if (t.family() == 'u') {
                UNSIGNED_ORDERS.forEach((name, relation) -> define(set, name, t, relation));
            }
            if (t.isFloat()) {
                EQUALITIES.forEach((name, relation) -> define(set, name + "u", t, relation | UNORDERED));
                ORDERS.forEach((name, relation) -> define(set, name + "u", t, relation | UNORDERED));
                define(set, "num", t, LESS | EQUAL | GREATER);
                define(set, "nan", t, UNORDERED);
            }
        }
    }

    private static void define(InstructionSet set, String name, PtxType t, int relation) {
        Scalar holds = t.isFloat()
                ? (a, b, _) -> (relation & outcome(t.real(a), t.real(b))) == 0 ? 0 : 1
                : (a, b, _) -> (relation >> (Integer.signum(t.compare(a, b)) + 1)) & 1;
        LaneOperation comparison = new LaneOperation(holds, t, t);
        COMBINATIONS.forEach((modifier, combine) -> set.define(
                "setp." + name + modifier + "." + t,
                operands -> decode(operands, comparison, combine, !modifier.isEmpty())));
    }

    private static int outcome(double a, double b) {
        return a < b ? LESS : a > b ? GREATER : a == b ? EQUAL : UNORDERED;
    }

    private static Action decode(Operands operands, LaneOperation comparison, LaneOperation combine, boolean combines) {
        operands.requireCount(combines ? 4 : 3);
        List<Register> results = operands.registers(0, Math.min(2, operands.width(0)));
        if (!combines && results.size() == 1) {
            return comparison.decode(operands);
        }
        Register holds = operands.temporary();
        Register other = operands.hidden("other predicate");
        Source given = combines ? operands.source(3, PRED) : holds;
        Action action = comparison.of(holds, comparison.sources(operands)).then(LaneOperation.COPY.of(other, given));
        for (int index = 0; index < results.size(); index++) {
            action = action.then(combine.of(results.get(index), holds, other, operands.constant(index)));
        }
        return action;
    }
}
