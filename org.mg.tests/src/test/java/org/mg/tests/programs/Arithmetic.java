package org.mg.tests.programs;

import java.util.List;

/** Elementwise functions and reductions. */
record Arithmetic(Terms parts, TermShape form) {
    private static final List<String> EXACT = List.of(
            "(-%s)",
            "relu(%s)",
            "abs(%s)",
            "floor(%s * 3)",
            "sqrt(abs(%s) + 0.5)",
            "sign(%s)",
            "round(%s * 3)",
            "ceil(%s * 3)",
            "clip(%s, -0.5, 1)",
            "isfinite(%s)",
            "(%s + epsilon([1]))",
            "isnan(%s)");
    private static final List<String> INEXACT = List.of(
            "exp(-abs(%s))",
            "log(abs(%s) + 0.5)",
            "log1p(abs(%s))",
            "sin(%s)",
            "cos(%s)",
            "tanh(%s)",
            "sigmoid(%s)",
            "softplus(%s)",
            "erf(%s)",
            "erfc(%s)",
            "expm1(-abs(%s))",
            "log2(abs(%s) + 0.5)",
            "log10(abs(%s) + 0.5)",
            "tan(sin(%s))",
            "asin(sin(%s) / 2)",
            "acos(sin(%s) / 2)",
            "atan(%s)",
            "sinh(sin(%s))",
            "cosh(2 * sin(%s))",
            "lgamma(5 + 4.5 * sin(%s))",
            "(%s ** 2)",
            "(%s ** 3)",
            "((abs(%s) + 1) ** -0.5)",
            "(2 ** tanh(%s))",
            "stop_gradient(%s)");
    private static final List<String> UNGUARDED =
            List.of("exp(%s)", "log(%s)", "log1p(%s)", "(%s ** 0.5)", "(%s ** -1)", "(%s ** 1.5)", "(%s ** 0)");
    private static final List<String> SMOOTH = List.of("(%s + %s)", "(%s - %s)", "(%s * %s)", "(%s / (abs(%s) + 1))");
    private static final List<String> KINKED = List.of(
            "maximum(%s, %s)", "minimum(%s, %s)", "(%s %% (abs(%s) + 0.5))", "(%s // (abs(%s) + 0.5))", "ge(%s, %s)");

    void offer(Terms.Ways ways) {
        BlockDraft scope = parts.scope();
        boolean exact = parts.draft().exact;
        ways.add(12, () -> unary(parts.of(form)));
        ways.add(20, this::binary);
        ways.add(3, this::choice);
        ways.add(1, () -> "(zeros_like(%s) - %s)".formatted(parts.of(form), parts.of(form)));
        ways.addIf(form.rank() == 0, 30, () -> reduction() + "(" + parts.of(scope.anyForm()) + ")");
        for (int axis : form.axes()) {
            ways.addIf(form.get(axis).isOne(), 12, () -> reduced(form, axis));
        }
        ways.addIf(form.rank() < Terms.MAX_RANK, 5, this::reducedAway);
        ways.addIf(form.rank() > 0, 6, this::againstItsOwnReduction);
        ways.addIf(form.rank() > 0 && !exact, 3, this::softmax);
    }

    String unary(String operand) {
        Dice dice = parts.dice();
        boolean exact = parts.draft().exact || dice.percent(25);
        boolean unguarded = parts.draft().wild && dice.percent(25);
        return (unguarded ? exact ? "sqrt(%s)" : dice.pick(UNGUARDED) : dice.pick(exact ? EXACT : INEXACT))
                .formatted(operand);
    }

    private String operator() {
        Dice dice = parts.dice();
        Terms.Ways ways = new Terms.Ways();
        ways.add(14, () -> dice.pick(SMOOTH));
        ways.add(4, () -> dice.pick(KINKED));
        ways.add(2, () -> "(%s " + comparison() + " %s)");
        ways.add(
                1,
                () -> dice.oneOf("(%s > 0.5 and %s)", "(%s < 0.5 or not %s)", "close(%s, %s)", "close(%s, %s, 0.3)"));
        ways.addIf(parts.draft().wild, 4, () -> dice.oneOf("(%s / %s)", "(%s // %s)", "(%s %% %s)"));
        ways.addIf(!parts.draft().exact, 1, () -> parts.draft().wild ? "(%s ** %s)" : "((abs(%s) + 0.5) ** sin(%s))");
        ways.addIf(!parts.draft().exact, 1, () -> "atan2(%s, abs(%s) + 0.5)");
        return ways.write(dice);
    }

    private String comparison() {
        return parts.dice().oneOf("<", "<=", ">", ">=", "==", "!=");
    }

    private String binary() {
        if (form.rank() > 1 && parts.dice().percent(15)) {
            int axis = parts.dice().below(form.rank());
            TermShape ones = form.map(_ -> Extent.ONE);
            return combined(parts.of(form.with(axis, Extent.ONE)), parts.of(ones.with(axis, form.get(axis))));
        }
        return combined(parts.of(form), stretching());
    }

    String combined(String a, String b) {
        return parts.dice().percent(50)
                ? operator().formatted(a, b)
                : operator().formatted(b, a);
    }

    private String stretching() {
        Dice dice = parts.dice();
        return switch (dice.below(10)) {
            case 0, 1, 2 -> new Leaves(parts.scope()).scalar();
            case 3 -> parts.of(TermShape.SCALAR);
            case 4, 5 -> parts.of(form.map(extent -> dice.percent(50) ? Extent.ONE : extent));
            default -> parts.of(form);
        };
    }

    private String choice() {
        List<String> operands = parts.dice().shuffled(List.of(parts.of(form), stretching(), stretching()));
        String test = parts.dice().percent(80) ? " " + comparison() + " 0.5" : "";
        return "where(%s%s, %s, %s)".formatted(operands.get(0), test, operands.get(1), operands.get(2));
    }

    private String reduction() {
        if (!parts.draft().exact && parts.dice().percent(15)) {
            return parts.dice().oneOf("var", "std", "logsumexp", "median", "prod");
        }
        return parts.dice().percent(12)
                ? parts.dice().oneOf("norm", "norm", "any", "all")
                : parts.dice().oneOf("sum", "sum", "mean", "max", "min");
    }

    private String reduced(TermShape result, int axis) {
        TermShape operand = result.with(axis, parts.scope().extentBeside(result));
        return along(parts.of(operand), operand, axis);
    }

    private String along(String term, TermShape operand, int axis) {
        Dice dice = parts.dice();
        if (operand.rank() == 2 && dice.percent(30)) {
            return (axis == 0 ? "col_" : "row_") + dice.oneOf("sum", "max", "mean") + "(" + term + ")";
        }
        if (!parts.draft().exact && dice.percent(3)) {
            return "quantile(%s, 0.3, %s)".formatted(term, axis);
        }
        String function =
                operand.get(axis).min() > 0 && dice.percent(15) ? dice.oneOf("argmax", "argmin") : reduction();
        return function + "(" + term + ", " + parts.scope().spell(axis, operand) + ")";
    }

    private String reducedAway() {
        int axis = parts.dice().between(0, form.rank());
        String kept = reduced(form.inserting(axis, Extent.ONE), axis);
        return parts.dice()
                .oneOf(
                        form.call("reshape", kept),
                        kept + Rearrangements.subscript(axis, "0"),
                        "squeeze(%s, %s)".formatted(kept, axis));
    }

    /** Several passes over the same rows, which may share a kernel. */
    private String againstItsOwnReduction() {
        BlockDraft scope = parts.scope();
        String name = scope.use(parts.named(form));
        int axis = parts.dice().percent(70) ? form.rank() - 1 : parts.dice().below(form.rank());
        String once = combined(name, along(parts.dice().percent(50) ? name : unary(name), form, axis));
        if (parts.dice().percent(50)) {
            return once;
        }
        String next = scope.use(scope.bind(form, once));
        return combined(parts.dice().oneOf(name, next), along(unary(next), form, axis));
    }

    private String softmax() {
        Dice dice = parts.dice();
        String axis = dice.percent(50) ? "" : ", " + parts.scope().spell(dice.below(form.rank()), form);
        return dice.oneOf("softmax(", "log_softmax(") + parts.of(form) + axis + ")";
    }
}
