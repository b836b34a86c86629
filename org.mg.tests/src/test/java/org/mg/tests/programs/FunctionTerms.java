package org.mg.tests.programs;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** {@code map}, and defs that are given functions. */
record FunctionTerms(Terms parts) {
    /** Of the maps around a term, multiplied. The interpreter goes through them one by one. */
    private static final int MAX_ROWS = 36;

    void offer(TermShape form, Terms.Ways ways) {
        BlockDraft scope = parts.scope();
        ways.addIf(form.rank() > 0 && suitsMap(form.get(0)), 18, () -> mapped(form.get(0), form.without(0)));
        ways.addIf(form.rank() < Terms.MAX_RANK && !parts.draft().large, 7, () -> {
            Extent rows = scope.extentUpTo(Math.min(9, MAX_ROWS / scope.rows));
            return "sum(%s, 0)[0]".formatted(mapped(rows, form));
        });
        ways.add(6, () -> givenAFunction(form));
        ways.add(1, () -> "twice(%s, %s)".formatted(function(form, form), parts.of(form)));
        ways.add(6, () -> returningEarly(form));
        for (BlockDraft.FunctionName function : scope.functions) {
            ways.add(20, () -> called(function, form));
        }
    }

    boolean suitsMap(Extent rows) {
        return rows.max() * parts.scope().rows <= MAX_ROWS;
    }

    private String mapped(Extent rows, TermShape row) {
        if (parts.dice().percent(8)) {
            return "map(%s, %s)".formatted(elementwise(), parts.of(row.inserting(0, rows)));
        }
        return mapped(
                rows,
                row,
                body -> parts.dice().percent(12) && !parts.draft().exact
                        ? new GradientTerms(body).inOneExpression(row)
                        : body.using(body.scope().names.getLast(), row),
                result -> row.call("reshape", result));
    }

    /**
     * @param likely the form that a row of the inputs often has
     * @param sized gives a result its dimensions by name, since without rows each {@code ?} would be 0
     */
    String mapped(Extent rows, TermShape likely, Function<Terms, String> body, UnaryOperator<String> sized) {
        Dice dice = parts.dice();
        Closure function = new Closure(parts.scope());
        function.body.rows *= Math.max(1, rows.max());
        List<String> inputs = new ArrayList<>();
        for (int count = dice.oneOf(1, 1, 2); count > 0; count--) {
            TermShape row = dice.percent(50) ? likely : function.body.smallForm(100);
            if (dice.percent(15)) {
                Layout layout = Layout.around(row, function.body).layout();
                inputs.add(new RecordTerms(parts).of(layout.stacked(rows)));
                function.body.declare(function.parameter("p"), layout);
            } else {
                inputs.add(parts.of(row.inserting(0, rows)));
                function.body.declare(function.parameter("p"), row);
            }
        }
        parts.draft().refuel();
        String result = body.apply(new Terms(function.body, parts.depth() + 1));
        return "map(%s, %s)"
                .formatted(
                        parts.draft().loose && rows.min() == 0
                                ? function.asLambda(result, sized)
                                : function.asArgument(result),
                        String.join(", ", inputs));
    }

    private String elementwise() {
        return parts.draft().exact
                ? parts.dice().oneOf("abs", "relu", "halve")
                : parts.dice().oneOf("tanh", "sin", "halve", "stop_gradient");
    }

    private String function(TermShape argument, TermShape result) {
        if (argument.equals(result) && parts.dice().percent(35)) {
            return elementwise();
        }
        Closure function = new Closure(parts.scope());
        BlockDraft.Name parameter = function.body.declare(function.parameter("p"), argument);
        return function.asArgument(new Terms(function.body, parts.depth()).using(parameter, result));
    }

    private String givenAFunction(TermShape form) {
        TermShape argument = parts.dice().percent(60) ? form : parts.scope().smallForm(100);
        String given = function(argument, form);
        Closure def = new Closure(parts.scope());
        BlockDraft.FunctionName function = new BlockDraft.FunctionName(def.parameter("op"), argument, form);
        def.body.functions.add(function);
        def.body.results = List.of(form);
        Terms terms = new Terms(def.body, parts.depth());
        BlockDraft.Name value = def.body.bind(form, new FunctionTerms(terms).called(function, form));
        if (parts.dice().percent(50)) {
            new RandomStatements(def.body, parts.depth()).control();
        }
        return def.called(terms.using(value, form), List.of(given));
    }

    private String called(BlockDraft.FunctionName function, TermShape form) {
        boolean isPassedOn =
                function.argument().equals(function.result()) && parts.dice().percent(15);
        String call = isPassedOn ? "twice(" + function.text() + ", " : function.text() + "(";
        return new Leaves(parts.scope()).fitted(call + parts.of(function.argument()) + ")", function.result(), form);
    }

    private String returningEarly(TermShape form) {
        String argument = parts.of(form);
        Closure def = new Closure(parts.scope());
        BlockDraft.Name parameter = def.body.declare(def.parameter("p"), form);
        def.body.results = List.of(form);
        new RandomStatements(def.body, parts.depth()).control();
        return def.called(new Terms(def.body, parts.depth()).using(parameter, form), List.of(argument));
    }
}
