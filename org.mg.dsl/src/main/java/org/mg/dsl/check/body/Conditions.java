package org.mg.dsl.check.body;

import java.util.ArrayList;
import java.util.List;
import org.mg.dsl.check.builtins.Elementwise;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Problem;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Operator;

/** Checks the condition of an {@code if} or a {@code while}. It comes out as a number, a rank-0 tensor, or invalid. */
record Conditions(Context context) {
    Operand check(Expr written) {
        Expressions expressions = new Expressions(context);
        return switch (NotOperator.reread(written.withoutParentheses(), context)) {
            case Expr.Chain chain
            when chain.operators().getFirst().isLogical() -> {
                Operand left = check(chain.operands().getFirst());
                for (Expr right : chain.operands().subList(1, chain.operands().size())) {
                    left = expressions.noted(
                            shortCircuit(left, chain.operators().getFirst(), right),
                            left.span().to(right.span()));
                }
                yield left;
            }
            case Expr.Not(var inner, var span) -> {
                Operand operand = check(inner);
                yield expressions.noted(
                        operand.isInvalid() ? operand.value() : new Elementwise(context.out(), span).not(operand),
                        span);
            }
            default -> {
                Operand operand = context.check(written);
                yield operand.with(context.reporter().attempt(() -> single(operand), new Value.Invalid()));
            }
        };
    }

    private Value single(Operand operand) {
        if (operand.isInvalid() || operand.value() instanceof Value.Num) {
            return operand.value();
        }
        if (operand.isRecord()) {
            throw notSingle(operand, "a record");
        }
        return new Value.Tensor(context.steps()
                .scalar(operand, "mg.if: the condition does not have one element at runtime")
                .orElseThrow(() -> notSingle(operand, "shape " + operand.shape())));
    }

    private static Rejection notSingle(Operand operand, String found) {
        return new Rejection(Problem.CONDITION, operand.span(), "a condition must be a single value, not " + found)
                .showing(operand)
                .hint("write any(...) or all(...) around it; where(c, a, b) chooses element by element");
    }

    /** The right side runs only if the left one leaves the outcome open. */
    private Value shortCircuit(Operand left, Operator operator, Expr right) {
        boolean isAnd = operator == Operator.AND;
        if (left.value() instanceof Value.Num(double number)) {
            if ((number != 0) == isAnd) {
                return check(right).value();
            }
            context.unreached(apart -> new Conditions(apart).check(right));
            return left.value();
        }
        Steps steps = context.steps();
        List<Variable> yields = new ArrayList<>();
        List<Step> block = steps.nested(() -> {
            Operand checked = check(right);
            if (!checked.isInvalid()) {
                yields.add(steps.tensor(checked));
            }
        });
        if (yields.isEmpty() || !(left.value() instanceof Value.Tensor(Variable first))) {
            return new Value.Invalid();
        }
        Step.Block open = new Step.Block(block, List.copyOf(yields));
        Step.Block settled = new Step.Block(List.of(), List.of(first));
        Variable result = steps.variable(Shape.SCALAR, left.span());
        steps.add(new Step.If(
                first,
                isAnd ? open : settled,
                isAnd ? settled : open,
                List.of(result),
                List.of(),
                steps.place(left.span())));
        return new Value.Tensor(result);
    }

    /** A checked condition as a tensor. An invalid one gets a stand-in, so that the code around it is still checked. */
    Variable tensor(Operand condition) {
        return condition.isInvalid()
                ? context.steps().variable(Shape.SCALAR, condition.span())
                : context.steps().tensor(condition);
    }
}
