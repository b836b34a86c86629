package org.mg.tests.programs;

import java.util.List;
import java.util.function.Supplier;

/** Gradients, through whatever statements and terms come between a name and the result. */
record GradientTerms(Terms parts) {
    String of(TermShape form) {
        BlockDraft scope = parts.scope();
        Dice dice = parts.dice();
        List<BlockDraft.Name> fitting =
                candidates().stream().filter(name -> name.form().equals(form)).toList();
        BlockDraft.Name input = !fitting.isEmpty() && dice.percent(50) ? dice.pick(fitting) : parts.named(form);
        return pinning(input, () -> {
            String gradient = derivative(input);
            for (int order = 1; order < 3 && dice.percent(20); order++) {
                scope.bind(form, gradient);
                gradient = derivative(input);
            }
            return gradient;
        });
    }

    String of(Layout layout) {
        BlockDraft scope = parts.scope();
        String input = new RecordTerms(parts).named(layout).text();
        return pinning(scope.names.getLast(), () -> {
            String first = "grad(%s * mean(%s * %<s), %<s)".formatted(result(), input);
            return parts.dice().percent(20) ? "grad(sum(sin(%s)), %s)".formatted(first, input) : first;
        });
    }

    /** By any name in sight. In a lambda that {@code map} is given, this is a gradient for each example. */
    String inOneExpression(TermShape form) {
        BlockDraft scope = parts.scope();
        BlockDraft.Name input = parts.dice().late(scope.names);
        String result =
                "sum(sin(%s * %s))".formatted(scope.use(input), parts.using(scope.names.getLast(), input.form()));
        return new Leaves(scope).fitted("grad(%s, %s)".formatted(result, input.text()), input.form(), form);
    }

    /** Writes statements that start from the input, and then the gradient, while the input keeps its binding. */
    private String pinning(BlockDraft.Name input, Supplier<String> gradient) {
        BlockDraft scope = parts.scope();
        boolean pins = scope.pinned.add(input.root());
        RandomStatements statements = new RandomStatements(scope, parts.depth() + 1);
        statements.derive(input);
        if (parts.dice().percent(55)) {
            statements.control();
        }
        String text = gradient.get();
        if (pins) {
            scope.pinned.remove(input.root());
        }
        return text;
    }

    /** In the input's form. */
    private String derivative(BlockDraft.Name input) {
        BlockDraft scope = parts.scope();
        TermShape form = input.form();
        boolean isSmall = form.bulk() * scope.rows <= 200 && form.rank() <= 3;
        Terms.Ways ways = new Terms.Ways();
        ways.add(12, () -> gradient(input));
        ways.addIf(isSmall, 2, () -> {
            TermShape outputs = scope.smallForm(9);
            String jacobian = "jacobian(%s, %s)".formatted(parts.using(scope.names.getLast(), outputs), input.text());
            return weighed(jacobian, outputs, form);
        });
        ways.addIf(
                isSmall && form.bulk() <= 16,
                2,
                () -> weighed("hessian(%s, %s)".formatted(result(), input.text()), form, form));
        return ways.write(parts.dice());
    }

    /** Sums the leading axes away, so that each element and its place count. */
    private String weighed(String term, TermShape leading, TermShape form) {
        Leaves leaves = new Leaves(parts.scope());
        TermShape whole = leading.then(form);
        String sum = "(%s * %s)".formatted(term, leaves.uniform(whole));
        return "sum(".repeat(leading.rank()) + sum + ", 0)[0]".repeat(leading.rank());
    }

    /** A rank-0 term of the latest name. */
    private String result() {
        BlockDraft scope = parts.scope();
        BlockDraft.Name latest = scope.names.getLast();
        return parts.dice()
                .oneOf(
                        "sum(%s * %s)",
                        "mean(sin(%s) * %s)", "sum(tanh(%s + %s))", "max(%s - %s)", "sum(sin(flatten(%s * %s)[::2]))")
                .formatted(scope.use(latest), parts.of(latest.form()));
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
        String result = result();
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
