package org.mg.dsl.check.scope;

import java.util.List;
import java.util.Optional;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Output;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.program.Value;
import org.mg.dsl.syntax.DocComments;
import org.mg.dsl.syntax.Expr;

/** A function that is written in the language. */
public interface UserFunction {
    Expr.Name name();

    FunctionDoc doc();

    /** The results of a call with these arguments, whose number has been checked. */
    List<Value> call(Expr.Call call, List<Operand> arguments, Output caller);

    /** Its first line has an error, so nothing can be said about its calls. */
    record Broken(Expr.Name name) implements UserFunction {
        @Override
        public FunctionDoc doc() {
            return new FunctionDoc(
                    name.text(), List.of("..."), "", DocComments.above(name.span()), Optional.of(name.span()));
        }

        @Override
        public List<Value> call(Expr.Call call, List<Operand> arguments, Output caller) {
            return List.of(new Value.Invalid());
        }
    }
}
