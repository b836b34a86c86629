package org.mg.dsl.check.body;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.mg.dsl.check.builtins.Elementwise;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Records;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.program.Complaint;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Template;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Operator;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** Checks an {@code assert}. Its {@code and} and {@code or} skip a right side as those of a condition do. */
record Assertion(Context context, Stmt.Assert statement) {
    private static final int MAX_TEXT = 200;

    void check() {
        // The message is checked again wherever the assertion can fail. This finds its errors in any case.
        context.steps().nested(() -> message(context, new ArrayList<>()));
        check(statement.condition());
    }

    private Optional<Template> message(Context where, List<Variable> values) {
        return statement
                .message()
                .flatMap(text -> where.reporter()
                        .attempt(
                                () -> new Texts(where, values).check(text, "an assertion's message"),
                                Optional.empty()));
    }

    private void check(Expr condition) {
        Expressions expressions = new Expressions(context);
        switch (condition.withoutParentheses()) {
            case Expr.Chain chain
            when chain.operators().getFirst() == Operator.AND ->
                chain.operands().forEach(this::check);
            case Expr.Chain chain when chain.operators().getFirst() == Operator.OR -> either(chain.operands());
            case Expr.Chain chain
            when chain.operators().getFirst().isComparison()
                    && NotOperator.reread(chain, context) instanceof Expr.Chain -> {
                List<Operand> sides = List.of(expressions.side(chain, 0), expressions.side(chain, 1));
                Operand holds = expressions.binary(chain.operators().getFirst(), sides.getFirst(), sides.getLast());
                require(expressions.noted(holds.value(), holds.span()), sides);
            }
            case Expr.Call call
            when new Calls(context).isPredefined(call, "close") -> {
                List<Operand> sides = new ArrayList<>();
                Value holds = new Calls(context)
                        .check(call, parts -> parts.stream().limit(2).forEach(sides::addAll))
                        .getFirst();
                require(expressions.noted(holds, call.span()), sides);
            }
            default -> require(context.check(condition), List.of());
        }
    }

    private void either(List<Expr> alternatives) {
        if (alternatives.size() == 1) {
            check(alternatives.getFirst());
            return;
        }
        Steps steps = context.steps();
        Operand first = context.check(alternatives.getFirst());
        List<Expr> rest = alternatives.subList(1, alternatives.size());
        switch (first.value()) {
            case Value.Num(double number) when number == 0 -> either(rest);
            case Value.Num _ -> context.unreached(apart -> rest.forEach(apart::check));
            case Value.Tensor(Variable tensor)
            when tensor.shape().count().is(1) -> unless(steps.scalar(first, "").orElseThrow(), () -> either(rest));
            default -> {
                Operand any = first;
                for (Expr next : rest) {
                    any = new Expressions(context).binary(Operator.OR, any, context.check(next));
                }
                require(any, List.of());
            }
        }
    }

    private void unless(Variable condition, Runnable work) {
        Steps steps = context.steps();
        Step.Block nothing = new Step.Block(List.of(), List.of());
        steps.add(new Step.If(
                condition,
                nothing,
                new Step.Block(steps.nested(work), List.of()),
                List.of(),
                List.of(),
                steps.place(statement.span())));
    }

    /** @param sides those of the comparison that gave {@code holds}, or none */
    private void require(Operand holds, List<Operand> sides) {
        if (holds.value() instanceof Value.Num(double number)) {
            // Where a generic def is written, this may be in a branch that no call takes.
            if (!(Math.abs(number) > 0) && context.enclosing().kind() != Enclosing.Kind.GENERIC_DEF) {
                throw alwaysFails(holds, sides);
            }
        } else if (!holds.isInvalid()) {
            List<Operand> all = Each.concat(List.of(holds), sides);
            Records.zip(all, position -> !all.get(position).isRecord(), holds.span(), leaves -> {
                boolean hasText = Each.any(leaves, leaf -> leaf.value() instanceof Value.Labels);
                requireEach(leaves.getFirst(), hasText ? List.of() : leaves.subList(1, leaves.size()));
                return leaves.getFirst().value();
            });
        }
    }

    private Rejection alwaysFails(Operand holds, List<Operand> sides) {
        String text = message(context.reportingApart(), new ArrayList<>())
                .flatMap(Template::plain)
                .map(plain -> ": " + plain)
                .orElse("");
        return new Rejection(Problem.FALSE_ASSERTION, holds.span(), "this assertion always fails" + text)
                .showing(sides.toArray(Operand[]::new));
    }

    private void requireEach(Operand holds, List<Operand> sides) {
        Steps steps = context.steps();
        Span span = statement.span();
        Variable tensor = steps.tensor(holds);
        Runnable require = () -> {
            List<Variable> shown = new ArrayList<>();
            Template headline = Template.of("mg.assert: ")
                    .plus(message(context.reportingApart(), shown).orElse(Template.of("an assertion failed")));
            sides.forEach(side -> shown.add(beside(side, tensor.shape())));
            steps.add(new Step.Assert(
                    tensor, new Complaint(headline, detail(holds, sides)), List.copyOf(shown), steps.place(span)));
        };
        if (statement.message().orElse(null) instanceof Expr.Formatted) {
            // The message's values are worked out only for a failure.
            Variable magnitude =
                    steps.compute(new Operation.Elementwise(ScalarFunction.ABS), tensor.shape(), span, tensor);
            Variable least = steps.compute(
                    new Operation.Reduce(Reduction.MIN, tensor.shape().axes()), Shape.SCALAR, span, magnitude);
            Variable zero = steps.compute(new Operation.Fill(0), Shape.SCALAR, span);
            unless(
                    steps.compute(new Operation.Elementwise(ScalarFunction.GT), Shape.SCALAR, span, least, zero),
                    require);
        } else {
            require.run();
        }
    }

    /** A side, spelled so that it stretches to the comparison's shape. */
    private Variable beside(Operand side, Shape shape) {
        return side.shape().rank() == shape.rank() && !side.shape().count().is(1)
                ? context.steps().respell(side, Elementwise.respelled(side.shape(), shape))
                : context.steps().scalar(context.steps().exact(side), "").orElseThrow();
    }

    private Template detail(Operand holds, List<Operand> sides) {
        Template detail = Template.of(statement.condition().span().excerpt(MAX_TEXT) + " is false");
        String path = Stream.concat(sides.stream(), Stream.of(holds))
                .map(Operand::path)
                .filter(known -> !known.isEmpty())
                .findFirst()
                .orElse("");
        detail = path.isEmpty() ? detail : detail.plus(" in " + path);
        detail = holds.shape().rank() == 0 ? detail : detail.plus(" at ").plus(Template.hole(Template.PLACE));
        return sides.isEmpty()
                ? detail
                : detail.plus(": the left side is ")
                        .plus(Template.hole(Template.EXACT))
                        .plus(", and the right ")
                        .plus(Template.hole(Template.EXACT));
    }
}
