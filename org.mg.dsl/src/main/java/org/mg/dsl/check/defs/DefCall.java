package org.mg.dsl.check.defs;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mg.dsl.check.output.Callee;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Output;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Reporter;
import org.mg.dsl.check.output.Sizes;
import org.mg.dsl.check.output.Specialisation;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Jumps;
import org.mg.dsl.program.LimitException;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.util.Each;

/** One call of a def. */
record DefCall(Output caller, DeclaredDef def, Expr.Call call) {
    private static final List<Value> INVALID = List.of(new Value.Invalid());

    /** Keeps an error deep inside nested generic defs readable. */
    private static final int MAX_LABELS = 8;

    /** How a message from inside the prelude begins, where it does not name the function that the user called. */
    private static final Pattern INNER_NAME = Pattern.compile("^(\\w+|this assertion always fails)(?=: | needs )");

    List<Value> check(List<Operand> arguments) {
        if (def.isUncallable()) {
            return INVALID;
        }
        ArgumentFit fit = new ArgumentFit(caller.steps(), def, arguments);
        List<Value> fitted = fit.fitted();
        if (def.isInPrelude()) {
            return expand(fit, fitted, arguments);
        }
        if (!def.syntax().isGeneric()) {
            List<Symbol> symbols = def.asWritten().definition().sizeParameters();
            return invoke(
                    def.asWritten(),
                    symbols.stream()
                            .filter(symbol -> !caller.steps().isParameter(symbol))
                            .map(symbol -> requireNonNull(fit.bindings().get(symbol)))
                            .toList(),
                    fitted);
        }
        try {
            return Each.any(fitted, argument -> argument instanceof Callee function && function.isClosure())
                    ? inline(fit, fitted, arguments)
                    : specialise(fit, fitted, arguments);
        } catch (LimitException limit) {
            throw limit.movedTo(call.span());
        }
    }

    /** A lambda reads its caller's values, so a def that is given one is checked in the place of the call. */
    private List<Value> inline(ArgumentFit fit, List<Value> fitted, List<Operand> arguments) {
        Steps steps = caller.steps();
        Reporter inside = new Reporter(caller.reporter().keepsFacts());
        UnaryOperator<Value> rebound = value -> steps.rebound(new Operand(value, call.span()));
        List<Value> parameters = Each.map(fitted, rebound);
        List<Value> results = steps.calling(
                def.name().text(),
                call.span(),
                () -> def.inPlace(fit.bindings(), new Output(steps, inside)).results(parameters));
        caller.reporter().note(new Specialisation(def.name().span(), inside));
        report(inside.diagnostics(), arguments);
        inside.deferred()
                .forEach(check -> caller.reporter()
                        .defer(hindsight ->
                                check.complaint(hindsight).filter(this::isNew).map(found -> atCall(found, arguments))));
        return inside.hasErrors() ? INVALID : Each.map(results, rebound);
    }

    private void report(List<Diagnostic> inside, List<Operand> arguments) {
        inside.stream().filter(this::isNew).forEach(found -> caller.reporter().report(atCall(found, arguments)));
    }

    private boolean isNew(Diagnostic inside) {
        return def.asWritten().diagnostics().stream()
                .noneMatch(known -> known.span().equals(inside.span()));
    }

    private List<Value> specialise(ArgumentFit fit, List<Value> fitted, List<Operand> arguments) {
        Abstraction abstraction = new Abstraction(caller.steps(), fitted, fit.bindings());
        Instance instance = def.specialise(abstraction, call.span());
        caller.reporter().note(instance.facts());
        report(Each.map(instance.diagnostics(), inside -> withOwnSymbols(inside, instance, abstraction)), arguments);
        return instance.isValid() ? invoke(instance, abstraction.sizes(), fitted) : INVALID;
    }

    /** A prelude function is checked in place, so that its errors and its steps belong to the user's call. */
    private List<Value> expand(ArgumentFit fit, List<Value> fitted, List<Operand> arguments) {
        Output inside = new Output(caller.steps(), new Reporter(false));
        List<Value> results = caller.steps()
                .at(call.span(), () -> def.inPlace(fit.bindings(), inside).results(fitted));
        for (Diagnostic error : inside.reporter().diagnostics()) {
            if (error.isError()) {
                // The prelude states what it needs of its arguments in assertions.
                Problem problem = error.problem() == Problem.FALSE_ASSERTION ? Problem.BUILTIN_SHAPES : error.problem();
                Matcher inner = INNER_NAME.matcher(error.message());
                String message = inner.find()
                        ? inner.replaceFirst(def.name().text())
                        : def.name().text() + ": " + error.message();
                throw new Rejection(problem, call.span(), message).showing(arguments.toArray(Operand[]::new));
            }
        }
        return results;
    }

    /** Like calls share a specialisation, whose labels point to where the first caller declared its dimensions. */
    private static Diagnostic withOwnSymbols(Diagnostic inside, Instance instance, Abstraction abstraction) {
        Map<Span, Span> origins = new HashMap<>();
        Streams.forEachPair(
                instance.definition().sizeParameters().stream(),
                abstraction.symbols().stream(),
                (first, own) -> origins.put(first.origin(), own.origin()));
        return inside.mapSpans(span -> origins.getOrDefault(span, span));
    }

    private Diagnostic atCall(Diagnostic inside, List<Operand> arguments) {
        Diagnostic moved = inside.movedTo(call.span());
        if (inside.labels().size() >= MAX_LABELS) {
            return moved;
        }
        for (Operand argument : arguments) {
            moved = moved.label(argument.span(), argument.label());
        }
        return moved.label(inside.span(), "in the body of " + def.name().text());
    }

    private List<Value> invoke(Instance instance, List<Dim> ownSizes, List<Value> arguments) {
        instance.params().forEach(caller.steps()::read);
        List<Dim> sizes = Each.concat(ownSizes, Each.map(Definitions.symbols(instance.params()), Dim::of));
        Definition callee = instance.definition();
        Map<Symbol, Dim> bindings = new HashMap<>();
        for (int i = 0; i < sizes.size(); i++) {
            bindings.put(callee.sizeParameters().get(i), sizes.get(i));
        }
        warnOfCertainFailure(callee, bindings);
        Set<Dim> dimensions = callee.results().stream()
                .flatMap(result -> result.shape().dims().stream())
                .collect(Collectors.toSet());
        List<Symbol> sizeResults = callee.sizeResults().stream()
                .map(dim -> dimensions.contains(dim)
                        ? Symbol.unknownDimension(call.span())
                        : Symbol.unknownSize(call.span()))
                .toList();
        UnaryOperator<Dim> outside = dim -> callee.sizeResults().contains(dim)
                ? Dim.of(sizeResults.get(callee.sizeResults().indexOf(dim)))
                : new Sizes(caller.steps(), call.span()).instantiate(dim, bindings);
        List<Value> results = Each.map(
                instance.results(),
                result -> result instanceof Value.Size(Dim dim)
                        ? new Value.Size(outside.apply(dim))
                        : result.mapTensors(inner -> caller.steps()
                                .variable(inner.shape().map(outside).map(this::possible), call.span())));
        caller.steps()
                .add(new Step.Call(
                        callee,
                        sizes,
                        Value.tensors(Each.concat(arguments, instance.params())),
                        sizeResults,
                        Value.tensors(results),
                        caller.steps().placeCall(def.name().text(), call.span())));
        return results;
    }

    /** A negative dimension means that the call fails. It should not cause errors of its own after it. */
    private Dim possible(Dim dim) {
        return dim.upperBound() < 0
                ? caller.steps().rename(Dim.ZERO, Symbol.unknownDimension(call.span()), call.span())
                : dim;
    }

    private void warnOfCertainFailure(Definition callee, Map<Symbol, Dim> bindings) {
        if (!bindings.isEmpty()) {
            failingChecks(callee.body(), bindings)
                    .findFirst()
                    .ifPresent(check -> caller.reporter()
                            .report(new Diagnostic(
                                            Problem.CALL_WILL_FAIL,
                                            call.span(),
                                            "this call will fail at run time: "
                                                    + check.failure().headline())
                                    .label(check.span(), "this check fails")));
        }
    }

    private static Stream<Step.Require> failingChecks(List<Step> steps, Map<Symbol, Dim> bindings) {
        Stream<Step> certain = Jumps.unconditional(
                steps, loop -> fails(Condition.atMost(loop.count().orElseThrow(), Dim.ZERO), bindings));
        return Each.only(Step.Require.class, certain).filter(check -> fails(check.condition(), bindings));
    }

    private static boolean fails(Condition condition, Map<Symbol, Dim> bindings) {
        // Substitution is kept cheap: a product of large polynomials is left to run time.
        boolean simple = Stream.concat(
                        condition.left().symbols(), condition.right().symbols())
                .allMatch(symbol ->
                        bindings.getOrDefault(symbol, Dim.ZERO).terms().size() <= 2);
        try {
            return simple && condition.map(dim -> dim.substitute(bindings)).verdict() == Condition.Verdict.FAILS;
        } catch (ArithmeticException _) {
            return false;
        }
    }
}
