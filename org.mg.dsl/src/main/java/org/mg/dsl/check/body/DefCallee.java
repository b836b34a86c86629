package org.mg.dsl.check.body;

import java.util.List;
import org.mg.dsl.check.output.Callee;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Output;
import org.mg.dsl.check.scope.UserFunction;
import org.mg.dsl.program.Value;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.util.Each;

/** The defs of one name. Only the standard library has several, which take one more parameter each. */
record DefCallee(List<UserFunction> defs) implements Callee {
    @Override
    public String name() {
        return defs.getFirst().name().text();
    }

    private int fewest() {
        return defs.getFirst().doc().parameters().size();
    }

    UserFunction nearest(int arguments) {
        return defs.get(Math.clamp(arguments - fewest(), 0, defs.size() - 1));
    }

    @Override
    public List<Value> call(Expr.Call call, List<List<Operand>> parts, Output out) {
        List<Operand> arguments = Each.map(parts, List::getFirst);
        UserFunction def = nearest(arguments.size());
        if (def instanceof UserFunction.Broken) {
            return Calls.INVALID;
        }
        Calls.requireCount(name(), call, fewest(), fewest() + defs.size() - 1);
        return Each.any(arguments, Operand::isInvalid) ? Calls.INVALID : def.call(call, arguments, out);
    }
}
