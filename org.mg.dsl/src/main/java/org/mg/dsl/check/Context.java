package org.mg.dsl.check;

import org.mg.dsl.syntax.Expr;

/** Where checking stands: in which file, with what in scope, and where steps and diagnostics go. */
record Context(FileChecker file, Scope scope, Steps steps, Reporter reporter) {
    Context with(Scope inner) {
        return new Context(file, inner, steps, reporter);
    }

    Session session() {
        return file.session();
    }

    Operand check(Expr expression) {
        return new Expressions(this).check(expression);
    }
}
