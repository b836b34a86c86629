package org.mg.simulator.isa;

import static com.google.common.base.Preconditions.checkState;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.mg.simulator.isa.LaneLoop.Scalar;
import org.mg.simulator.ptx.PtxType;

/**
 * The table of supported mnemonics. Each is listed with all its modifiers, as in {@code fma.rn.f64}, so that an unknown
 * modifier is refused and never ignored.
 */
final class InstructionSet {
    static final InstructionSet PTX = new InstructionSet();

    private final Map<String, Semantics> forms = new HashMap<>();

    private InstructionSet() {
        IntegerArithmetic.define(this);
        BitOperations.define(this);
        FloatArithmetic.define(this);
        Comparisons.define(this);
        Conversions.define(this);
        Moves.define(this);
        Collectives.define(this);
        Atomic.define(this);
        AsyncCopy.define(this);
        TensorCores.define(this);
    }

    void define(String mnemonic, Semantics form) {
        checkState(forms.put(mnemonic, form) == null, "%s is defined twice", mnemonic);
    }

    void unary(String name, PtxType type, Scalar scalar) {
        define(name + "." + type, new LaneOperation(scalar, type));
    }

    void binary(String name, PtxType type, Scalar scalar) {
        define(name + "." + type, new LaneOperation(scalar, type, type));
    }

    void ternary(String name, PtxType type, Scalar scalar) {
        define(name + "." + type, new LaneOperation(scalar, type, type, type));
    }

    /** The modifiers of loads and stores combine too freely to list. */
    Optional<Semantics> find(String mnemonic) {
        return Optional.ofNullable(forms.get(mnemonic)).or(() -> Transfer.parse(mnemonic));
    }
}
