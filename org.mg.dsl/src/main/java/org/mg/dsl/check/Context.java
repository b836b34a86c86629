package org.mg.dsl.check;

import java.util.Optional;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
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

    void declare(Expr.Name name, Fact.Role role, Value value) {
        Binding binding = scope.declare(name, role, value);
        reporter.note(new Fact.Declaration(name.span(), value, role, binding.origin()));
    }

    Optional<Value> use(Expr.Name name) {
        return scope.find(name.text()).map(binding -> {
            reporter.note(new Fact.Use(name.span(), binding.origin()));
            return binding.use();
        });
    }
}
