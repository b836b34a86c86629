package org.mg.codegen.mlir.write;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.mlir.syntax.MlirValue;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Symbol;

/** The {@code i1} of each branch in a function. One that the IR reads from a tensor is not made a size on its way. */
final class Conditions {
    private final Emitter out;
    private final Set<Dim> deciding = new HashSet<>();
    private final Map<Dim, MlirValue> truths = new HashMap<>();

    Conditions(Emitter out, Func function) {
        this.out = out;
        function.body().walk(op -> {
            if (op.kind() instanceof OpKind.If choice) {
                deciding.add(choice.condition());
            }
        });
    }

    boolean decidesABranch(Symbol size) {
        return deciding.contains(Dim.of(size));
    }

    void define(Symbol size, MlirValue tensor) {
        truths.put(Dim.of(size), out.compareToZero("une", tensor));
        out.defer(size, () -> out.asSize(tensor));
    }

    MlirValue holds(Dim condition) {
        MlirValue truth = truths.get(condition);
        return truth != null ? truth : out.compare("ne", out.size(condition), out.size(Dim.ZERO));
    }
}
