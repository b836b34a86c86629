package org.mg.codegen.grad;

import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Rewriter;

/** Copies ops for the backward pass to run again. Prints and saves are left out, since they have happened once. */
class Replay extends Rewriter {
    Replay(Builder out) {
        super(out);
    }

    @Override
    protected void rewrite(Op op) {
        if (!(op.kind() instanceof OpKind.Print
                || op.kind() instanceof OpKind.Save
                || op.kind() instanceof OpKind.CheckWhole)) {
            super.rewrite(op);
        }
    }
}
