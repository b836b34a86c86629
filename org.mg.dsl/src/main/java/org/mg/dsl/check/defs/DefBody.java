package org.mg.dsl.check.defs;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.dsl.check.body.Context;
import org.mg.dsl.check.body.Expressions;
import org.mg.dsl.check.body.Statements;
import org.mg.dsl.check.body.Types;
import org.mg.dsl.check.flow.Seams;
import org.mg.dsl.check.output.Counts;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Specialisation;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;

/** Checks a def's body for given parameters. */
record DefBody(Context context, Stmt.Def syntax, boolean hasSyntaxError) {
    Instance check(List<Symbol> sizeParameters, List<Value> parameters) {
        List<Value> results = results(parameters);

        Set<Symbol> known = Set.copyOf(sizeParameters);
        // A `?` in a typed def's result stays `?` for its callers, even if it is a parameter's.
        List<Dim> sizeResults = results.stream()
                .flatMap(DefBody::sizes)
                .filter(dim -> !dim.symbols().allMatch(known::contains) || (dim.isUnknown() && !syntax.isGeneric()))
                .distinct()
                .toList();
        List<Definition.Parameter> tensors = new ArrayList<>();
        for (int i = 0; i < parameters.size(); i++) {
            if (parameters.get(i) instanceof Value.Tensor(Variable variable)) {
                tensors.add(new Definition.Parameter(
                        syntax.parameters().get(i).name().text(), variable));
            }
        }
        Definition definition = new Definition(
                syntax.name().text(),
                List.copyOf(sizeParameters),
                List.copyOf(tensors),
                context.steps().finish(),
                sizeResults,
                tensors(results),
                context.file().tally().element(),
                syntax.name().span());
        context.reporter().note(new Fact.Results(syntax.name().span(), results, definition));
        context.file().gradients().check(definition, Seams.NONE, context.reporter());
        context.reporter().finish(definition);
        return new Instance(
                definition,
                results,
                context.reporter().diagnostics(),
                new Specialisation(syntax.name().span(), context.reporter()));
    }

    static List<Variable> tensors(List<Value> values) {
        return values.stream()
                .flatMap(value ->
                        value instanceof Value.Tensor(Variable variable) ? Stream.of(variable) : Stream.empty())
                .toList();
    }

    private static Stream<Dim> sizes(Value value) {
        return switch (value) {
            case Value.Size(Dim dim) -> Stream.of(dim);
            case Value.Tensor(Variable variable) -> variable.shape().dims().stream();
            case Value.Num _, Value.Invalid _ -> Stream.empty();
        };
    }

    List<Value> results(List<Value> parameters) {
        List<Optional<Shape>> declared =
                syntax.results().stream().map(new Types(context)::declared).toList();
        declareParameters(parameters);
        List<Stmt> body = syntax.body();
        Statements statements = new Statements(context, true);
        if (body.isEmpty() || !(body.getLast() instanceof Stmt.Return last)) {
            statements.check(body, syntax.span().start(), syntax.span().end());
            if (!context.reporter().hasErrors() && !hasSyntaxError) {
                context.reporter()
                        .error(
                                Problem.MISPLACED,
                                syntax.name().span(),
                                "def " + syntax.name().text() + ": its block must end with 'return'");
            }
            context.scope().declared().forEach(Binding::use);
            return List.of(new Value.Invalid());
        }
        statements.check(
                body.subList(0, body.size() - 1),
                syntax.span().start(),
                syntax.span().end());
        List<Operand> returned = last.values().size() == 1
                ? new Expressions(context).checkAll(last.values().getFirst())
                : last.values().stream().map(context::check).toList();
        if (!declared.isEmpty() && declared.size() != returned.size()) {
            if (returned.size() > 1 || !returned.getFirst().isInvalid()) {
                String message = "def " + syntax.name().text() + " declares " + Counts.of(declared.size(), "result")
                        + ", but returns " + returned.size();
                context.reporter().error(Problem.RESULT_COUNT, last.span(), message);
            }
            return List.of(new Value.Invalid());
        }
        return IntStream.range(0, returned.size())
                .mapToObj(i -> context.reporter()
                        .<Value>attempt(
                                () -> declared.isEmpty()
                                        ? inferred(returned.get(i))
                                        : conformed(
                                                returned.get(i),
                                                syntax.results().get(i),
                                                declared.get(i)),
                                new Value.Invalid()))
                .toList();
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

    private Value inferred(Operand result) {
        if (syntax.isGeneric() || result.isInvalid()) {
            return result.value();
        }
        if (result.value() instanceof Value.Num) {
            throw new Rejection(
                            Problem.WRONG_KIND,
                            result.span(),
                            "def " + syntax.name().text() + ": a function must return a matrix, not a scalar")
                    .hint("declare the result as '-> tensor[]', or write [[...]] around it");
        }
        return new Value.Tensor(context.steps().tensor(result));
    }

    private Value conformed(Operand result, Stmt.Type type, Optional<Shape> declared) {
        if (result.isInvalid() || declared.isEmpty()) {
            return new Value.Invalid();
        }
        Variable fitted = new Types(context).conform(result, type, declared.get(), "result shape", "return");
        Shape promised = fitted.shape();
        for (int axis = 0; axis < promised.rank(); axis++) {
            if (type.dimensions().get(axis) instanceof Expr.Unknown(Span span)
                    && !promised.dim(axis).isUnknown()) {
                promised = promised.with(
                        axis, context.steps().rename(promised.dim(axis), Symbol.unknownDimension(span), span));
            }
        }
        return new Value.Tensor(
                context.steps().respell(new Operand(new Value.Tensor(fitted), result.span()), promised));
    }
}
