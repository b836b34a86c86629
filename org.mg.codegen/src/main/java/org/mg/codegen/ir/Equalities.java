package org.mg.codegen.ir;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Symbol;

/**
 * The sizes that run-time checks have shown to be equal so far. Replacing each by one representative lets their loops
 * fuse.
 */
public final class Equalities {
    private final Map<Symbol, Dim> known;

    public Equalities() {
        this(Map.of());
    }

    private Equalities(Map<Symbol, Dim> known) {
        this.known = new HashMap<>(known);
    }

    /** For a region, whose checks say nothing after it: it may not run. */
    public Equalities nested() {
        return new Equalities(known);
    }

    public void learn(Op op) {
        if (op.kind() instanceof OpKind.Check(Condition condition, Failure _)
                && condition.relation() == Condition.Relation.EQUAL) {
            Dim left = simplify(condition.left());
            Dim right = simplify(condition.right());
            if (!replace(right, left)) {
                replace(left, right);
            }
        }
    }

    /** Only by a constant or an older symbol, so that replacing ends, and never makes a polynomial larger. */
    private boolean replace(Dim from, Dim to) {
        Optional<Symbol> symbol = from.asSymbol()
                .filter(newer -> to.isStatic()
                        || to.asSymbol()
                                .filter(older -> older.compareTo(newer) < 0)
                                .isPresent());
        symbol.ifPresent(replaced -> known.put(replaced, to));
        return symbol.isPresent();
    }

    public Dim simplify(Dim size) {
        Dim simpler = known.isEmpty() ? size : size.substitute(known);
        return simpler.equals(size) ? size : simplify(simpler);
    }
}
