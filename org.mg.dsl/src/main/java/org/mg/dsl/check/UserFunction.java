package org.mg.dsl.check;

import java.util.List;
import java.util.Optional;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.syntax.DocComments;
import org.mg.dsl.syntax.Expr;

/** A function that is written in the language. */
sealed interface UserFunction permits Def, UserFunction.Broken {
    Expr.Name name();

    FunctionDoc doc();

    /** Its first line has an error, so nothing can be said about its calls. */
    record Broken(Expr.Name name) implements UserFunction {
        @Override
        public FunctionDoc doc() {
            return new FunctionDoc(
                    name.text(), List.of("..."), "", DocComments.above(name.span()), Optional.of(name.span()));
        }
    }
}
