package org.mg.codegen.grad;

import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Rewriter;

/** Copies ops for the backward pass to run again. Prints, saves and checks of values are left out, since they have happened once. */
class Replay extends Rewriter {
    private final Gradients gradients;

    Replay(Gradients gradients, Builder out) {
        super(out);
        this.gradients = gradients;
    }

    @Override
    protected void rewrite(Op op) {
        switch (op.kind()) {
            case OpKind.Print _, OpKind.Save _, OpKind.Assert _, OpKind.CheckWhole _ -> {}
            case OpKind.Call(var callee, var sizes, var sizeResults)
            when op.isObservable() ->
                super.rewrite(new Op(
                        new OpKind.Call(gradients.silent(callee), sizes, sizeResults),
                        op.operands(),
                        op.results(),
                        op.span()));
            default -> super.rewrite(op);
        }
    }
}
