package org.mg.tests.programs;

import java.util.List;

/** Gradients, through whatever statements and terms come between a name and the result. */
record GradientTerms(Terms parts) {
    String of(TermShape form) {
        BlockDraft scope = parts.scope();
        Dice dice = parts.dice();
        List<BlockDraft.Name> fitting =
                candidates().stream().filter(name -> name.form().equals(form)).toList();
        BlockDraft.Name input = !fitting.isEmpty() && dice.percent(50) ? dice.pick(fitting) : parts.named(form);
        boolean pins = scope.pinned.add(input.text());
        RandomStatements statements = new RandomStatements(scope, parts.depth() + 1);
        statements.derive(input);
        if (dice.percent(40)) {
            statements.loop();
        }
        String gradient = gradient(input);
        for (int order = 1; order < 3 && dice.percent(20); order++) {
            scope.bind(form, gradient);
            gradient = gradient(input);
        }
        if (pins) {
            scope.pinned.remove(input.text());
        }
        return gradient;
    }

    /** Now and then from outside the loop, which is an error if a carried value lies on the path. */
    private List<BlockDraft.Name> candidates() {
        BlockDraft scope = parts.scope();
        boolean anyDepth = parts.dice().percent(25);
        return scope.names.stream()
                .filter(name -> anyDepth || name.depth() == scope.depth)
                .toList();
    }

    private String gradient(BlockDraft.Name input) {
        BlockDraft scope = parts.scope();
        Dice dice = parts.dice();
        BlockDraft.Name latest = scope.names.getLast();
        String result = dice.oneOf("sum(%s * %s)", "mean(sin(%s) * %s)", "sum(tanh(%s + %s))", "max(%s - %s)")
                .formatted(scope.use(latest), parts.of(latest.form()));
        if (dice.percent(75)) {
            return "grad(%s, %s)".formatted(result, scope.use(input));
        }
        BlockDraft.Name other = dice.pick(dice.percent(80) ? List.of(input, latest) : scope.names);
        String first = scope.draft.fresh("g");
        String second = scope.draft.fresh("g");
        scope.line("let %s, %s = grad(%s, %s, %s)".formatted(first, second, result, other.text(), input.text()));
        scope.declare(first, other.form());
        return scope.use(scope.declare(second, input.form()));
    }
}
