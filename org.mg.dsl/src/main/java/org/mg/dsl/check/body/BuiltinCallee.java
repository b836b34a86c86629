package org.mg.dsl.check.body;

import java.util.List;
import org.mg.dsl.check.builtins.Arguments;
import org.mg.dsl.check.builtins.Builtin;
import org.mg.dsl.check.builtins.Inputs;
import org.mg.dsl.check.output.Callee;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Output;
import org.mg.dsl.program.Value;
import org.mg.dsl.syntax.Expr;

/** A built-in, with the folder that its paths start from. */
record BuiltinCallee(Builtin builtin, Inputs.Folder folder) implements Callee {
    @Override
    public String name() {
        return builtin.doc().name();
    }

    @Override
    public List<Value> call(Expr.Call call, List<List<Operand>> parts, Output out) {
        Arguments arguments = arguments(call, parts, out);
        return arguments.anyInvalid() ? Calls.INVALID : builtin.apply(arguments);
    }

    /** Under its own name, whatever parameter it was called through. */
    Arguments arguments(Expr.Call written, List<List<Operand>> parts, Output out) {
        Expr.Call call =
                new Expr.Call(new Expr.Name(name(), written.callee().span()), written.arguments(), written.span());
        Calls.requireCount(name(), call, builtin.fewest(), builtin.most());
        return new Arguments(out, folder, call, parts, builtin.most() == Integer.MAX_VALUE);
    }
}
