package org.mg.dsl.check.body;

import java.util.Optional;
import org.mg.dsl.check.builtins.DataFiles;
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
public record Context(FileContext file, Functions functions, Scope scope, Output out) {
    Context with(Scope inner) {
        return new Context(file, functions, inner, out);
    }

    public Steps steps() {
        return out.steps();
    }

    public Reporter reporter() {
        return out.reporter();
    }

    DataFiles dataFiles() {
        return new DataFiles(out, file.folder());
    }

    public Operand check(Expr expression) {
        return new Expressions(this).check(expression);
    }

    public void declare(Expr.Name name, Fact.Role role, Value value) {
        Binding binding = scope.declare(name, role, value);
        reporter().note(new Fact.Declaration(name.span(), value, role, binding.origin()));
    }

    Optional<Value> use(Expr.Name name) {
        return scope.find(name.text()).map(binding -> {
            reporter().note(new Fact.Use(name.span(), binding.origin()));
            return binding.use();
        });
    }
}
