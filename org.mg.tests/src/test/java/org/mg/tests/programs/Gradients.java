package org.mg.tests.programs;

import java.util.List;

/** Gradients, through whatever statements and terms come between a name and the result. */
record Gradients(Terms parts) {
    String of(Form form) {
        Scope scope = parts.scope();
        Dice dice = parts.dice();
        List<Scope.Name> fitting =
                candidates().stream().filter(name -> name.form().equals(form)).toList();
        Scope.Name input = !fitting.isEmpty() && dice.percent(50) ? dice.pick(fitting) : parts.named(form);
        boolean pins = scope.pinned.add(input.text());
        Statements statements = new Statements(scope, parts.depth() + 1);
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
    private List<Scope.Name> candidates() {
        Scope scope = parts.scope();
        boolean anyDepth = parts.dice().percent(25);
        return scope.names.stream()
                .filter(name -> anyDepth || name.depth() == scope.depth)
                .toList();
    }

    private String gradient(Scope.Name input) {
        Scope scope = parts.scope();
        Dice dice = parts.dice();
        Scope.Name latest = scope.names.getLast();
        String result = dice.oneOf("sum(%s * %s)", "mean(sin(%s) * %s)", "sum(tanh(%s + %s))", "max(%s - %s)")
                .formatted(scope.use(latest), parts.of(latest.form()));
        if (dice.percent(75)) {
            return "grad(%s, %s)".formatted(result, scope.use(input));
        }
        Scope.Name other = dice.pick(dice.percent(80) ? List.of(input, latest) : scope.names);
        String first = scope.draft.fresh("g");
        String second = scope.draft.fresh("g");
        scope.line("let %s, %s = grad(%s, %s, %s)".formatted(first, second, result, other.text(), input.text()));
        scope.declare(first, other.form());
        return scope.use(scope.declare(second, input.form()));
    }
}
