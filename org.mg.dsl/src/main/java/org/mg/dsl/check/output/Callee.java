package org.mg.dsl.check.output;

import java.util.List;
import org.mg.dsl.program.Value;
import org.mg.dsl.syntax.Expr;

/** What a call can name, and what can be passed to a def or to {@code map}. */
public interface Callee extends Value.Function {
    /**
     * Checks a call.
     *
     * @param parts for each argument its value; for a built-in also the values in a list of axes, or nothing for a string */
    List<Value> call(Expr.Call call, List<List<Operand>> parts, Output out);

    /** Whether it reads values from where it was written, as a lambda does. */
    default boolean isClosure() {
        return false;
    }
}
