package org.mg.dsl.check.defs;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.mg.dsl.check.body.Context;
import org.mg.dsl.check.body.Returns;
import org.mg.dsl.check.body.Statements;
import org.mg.dsl.check.output.Reporter;
import org.mg.dsl.check.output.Specialisation;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Jumps;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Problem;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;

/** Checks a def's body for given parameters. */
record DefBody(Context context, Stmt.Def syntax, boolean hasSyntaxError) {
    Instance check(List<Symbol> sizeParameters, List<Value> parameters) {
        List<Value> results = results(parameters);
        List<Definition.Parameter> tensors = new ArrayList<>();
        Streams.forEachPair(
                syntax.parameters().stream(),
                parameters.stream(),
                (written, value) -> Streams.forEachPair(
                        value.paths(written.name().text()).stream(),
                        value.tensors().stream(),
                        (path, tensor) -> tensors.add(new Definition.Parameter(path, tensor))));
        Definition definition =
                Definitions.finish(context, syntax.name(), sizeParameters, tensors, results, !syntax.isGeneric());
        Reporter reporter = context.reporter();
        reporter.note(new Fact.Results(syntax.name().span(), results, definition));
        return new Instance(
                definition,
                results,
                context.steps().parametersRead(),
                reporter.diagnostics(),
                new Specialisation(syntax.name().span(), reporter));
    }

    List<Value> results(List<Value> parameters) {
        Returns returns = new Returns(context, syntax);
        declareParameters(parameters);
        Statements statements = new Statements(context.with(context.enclosing().with(returns)));
        List<Step> body = context.steps()
                .nested(() -> statements.check(
                        syntax.body(), syntax.span().start(), syntax.span().end()));
        if (!returns.isLacking(body)) {
            return returns.finish(body);
        }
        if (!context.reporter().hasErrors() && !hasSyntaxError) {
            String rule = !Jumps.reachesEnd(body)
                    ? "it never returns, since nothing ends its last loop"
                    : returns.isEmpty()
                            ? "its block must end with 'return'"
                            : "some way through it ends without 'return'";
            context.reporter()
                    .error(
                            Problem.MISPLACED,
                            syntax.name().span(),
                            "def " + syntax.name().text() + ": " + rule);
        }
        context.scope().declared().forEach(Binding::use);
        return List.of(new Value.Invalid());
    }

    private void declareParameters(List<Value> values) {
        Set<String> names = new HashSet<>();
        for (int i = 0; i < values.size(); i++) {
            Expr.Name name = syntax.parameters().get(i).name();
            if (!names.add(name.text())) {
                context.reporter()
                        .error(
                                Problem.DUPLICATE_NAME,
                                name.span(),
                                "def " + syntax.name().text() + " has two parameters called '" + name.text() + "'");
            }
            context.declare(name, Fact.Role.PARAMETER, values.get(i));
        }
    }
}
