package org.mg.dsl.check.body;

import java.util.function.Consumer;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Output;
import org.mg.dsl.check.output.Reporter;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.check.scope.Functions;
import org.mg.dsl.check.scope.Scope;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.syntax.Expr;

/** Where checking stands: in which file, with what in scope, and where steps and diagnostics go. */
public record Context(FileContext file, Functions functions, Scope scope, Output out, Enclosing enclosing) {
    Context with(Scope inner) {
        return new Context(file, functions, inner, out, enclosing);
    }

    Context with(Output other) {
        return new Context(file, functions, scope, other, enclosing);
    }

    public Context with(Enclosing inner) {
        return new Context(file, functions, scope, out, inner);
    }

    /** With the same steps, and a reporter of its own. */
    Context reportingApart() {
        return with(new Output(steps(), new Reporter(reporter().keepsFacts())));
    }

    public Steps steps() {
        return out.steps();
    }

    public Reporter reporter() {
        return out.reporter();
    }

    public Operand check(Expr expression) {
        return new Expressions(this).check(expression);
    }

    public void declare(Expr.Name name, Fact.Role role, Value value) {
        Binding binding = scope.declare(name, role, value);
        reporter().note(new Fact.Declaration(name.span(), value, role, binding.origin()));
    }

    /** Checks code that never runs. In a generic def it may be meant for other arguments, so its errors do not count. */
    void unreached(Consumer<Context> check) {
        if (enclosing.kind() == Enclosing.Kind.SPECIALISATION) {
            return;
        }
        Context apart = reportingApart().with(scope.forBlock(Scope.Kind.BRANCH)).with(enclosing.apart());
        steps().nested(() -> check.accept(apart));
        if (enclosing.isGeneric()) {
            reporter().includeFacts(apart.reporter(), _ -> true);
        } else {
            reporter().include(apart.reporter());
        }
    }
}
