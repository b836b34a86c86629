package org.mg.dsl.check.body;

import com.google.common.collect.Streams;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.mg.dsl.check.output.Callee;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Output;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.check.scope.Scope;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.Problem;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.util.Each;

/** A lambda. Its body is checked in the place of each call, so it reads the very values around it, and costs nothing. */
final class Lambda implements Callee {
    private final Expr.Lambda syntax;
    private final List<Expr.Name> parameters;
    private final Context home;

    private Lambda(Expr.Lambda syntax, List<Expr.Name> parameters, Context home) {
        this.syntax = syntax;
        this.parameters = parameters;
        this.home = home;
    }

    /** Reports what is wrong with it for any call. */
    static Value check(Expr.Lambda syntax, Context home) {
        Lambda lambda = new Lambda(syntax, parameters(syntax), home);
        if (home.enclosing().kind() == Enclosing.Kind.SPECIALISATION) {
            return lambda;
        }
        Context apart = home.reportingApart();
        home.steps()
                .nested(() ->
                        lambda.results(apart, Collections.nCopies(lambda.parameters.size(), new Value.Invalid())));
        home.reporter().include(apart.reporter());
        return apart.reporter().hasErrors() ? new Value.Invalid() : lambda;
    }

    private static List<Expr.Name> parameters(Expr.Lambda syntax) {
        Set<String> names = new HashSet<>();
        return Each.map(syntax.parameters(), written -> {
            if (!(written instanceof Expr.Name name)) {
                throw new Rejection(Problem.SYNTAX, written.span(), "expected a parameter's name before '=>'");
            } else if (!names.add(name.text()) && !name.text().equals("_")) {
                throw new Rejection(
                        Problem.DUPLICATE_NAME,
                        name.span(),
                        "the lambda has two parameters called '" + name.text() + "'");
            }
            return name;
        });
    }

    @Override
    public String name() {
        return "the lambda";
    }

    @Override
    public boolean isClosure() {
        return true;
    }

    @Override
    public List<Value> call(Expr.Call call, List<List<Operand>> parts, Output out) {
        Calls.requireCount(name(), call, parameters.size(), parameters.size());
        List<Operand> arguments = Each.map(parts, List::getFirst);
        if (Each.any(arguments, Operand::isInvalid)) {
            return Calls.INVALID;
        }
        Steps steps = out.steps();
        List<Value> values = Each.map(arguments, steps::rebound);
        Context inside = home.with(new Output(steps, home.reporter()));
        return Each.map(steps.calling(name(), call.span(), () -> results(inside, values)), steps::rebound);
    }

    private List<Operand> results(Context outer, List<Value> arguments) {
        Context inner = outer.with(outer.scope().forBlock(Scope.Kind.LAMBDA));
        Streams.forEachPair(
                parameters.stream(),
                arguments.stream(),
                (name, value) -> inner.declare(name, Fact.Role.PARAMETER, value));
        inner.file()
                .probe()
                .holds(
                        inner.scope(),
                        syntax.body().span().start(),
                        syntax.span().end());
        return new Expressions(inner).checkAll(syntax.body());
    }
}
