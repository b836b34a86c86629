package org.mg.dsl.check;

import org.mg.dsl.syntax.Expr;

/** A function that is written in the language. */
sealed interface UserFunction permits Def, UserFunction.Broken {
    Expr.Name name();

    /** Its first line has an error, so nothing can be said about its calls. */
    record Broken(Expr.Name name) implements UserFunction {}
}
