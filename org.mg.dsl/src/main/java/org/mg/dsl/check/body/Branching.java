package org.mg.dsl.check.body;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.mg.dsl.check.output.Merge;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.check.scope.Scope;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Jumps;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** Checks an {@code if}, and works out which names it leaves for the code after it. An {@code else if} is an if in the else. */
record Branching(Context context, Stmt.If statement, int position) {
    private record Arm(Scope scope, List<Step> steps) {
        boolean goesOn() {
            return Jumps.reachesEnd(steps);
        }

        /** What the branch has made of the name, if it has a let of it. */
        Optional<Binding> own(String name) {
            return scope.findOwn(name).filter(binding -> binding.role() != Fact.Role.DIMENSION);
        }
    }

    void check() {
        Operand condition = new Conditions(context).check(branch().condition());
        if (condition.value() instanceof Value.Num(double number)
                && context.enclosing().isGeneric()) {
            inPlace(number != 0);
            return;
        }
        Steps steps = context.steps();
        Span span = branch().condition().span();
        Variable holds = new Conditions(context).tensor(condition);
        Symbol boundary = Symbol.unknownSize(span);
        Arm then = arm(context.scope().forBlock(Scope.Kind.BRANCH), this::then);
        List<Arm> arms = List.of(then, arm(context.scope().forBranchAfter(then.scope), this::otherwise));
        List<Arm> goingOn = arms.stream().filter(Arm::goesOn).toList();
        Merge merge = new Merge(steps, goingOn.size(), boundary);
        boolean mayBeDecided = condition.isInvalid() && context.enclosing().kind() == Enclosing.Kind.GENERIC_DEF;
        for (Binding first : firstLets(goingOn)) {
            if (mayBeDecided) {
                goingOn.forEach(arm -> arm.own(first.name().text()).ifPresent(Binding::use));
                context.scope().find(first.name().text()).ifPresent(Binding::use);
                context.scope().carry(first, new Value.Invalid());
            } else {
                carry(first, goingOn, merge);
            }
        }
        List<Step.Block> blocks = Each.map(arms, arm -> {
            Step.Block ending =
                    arm.goesOn() ? merge.ending(goingOn.indexOf(arm)) : new Step.Block(List.of(), List.of());
            return new Step.Block(Each.concat(arm.steps, ending.steps()), ending.yields());
        });
        steps.add(new Step.If(
                holds, blocks.getFirst(), blocks.getLast(), merge.results(), merge.sizes(), steps.place(span)));
    }

    private Stmt.Branch branch() {
        return statement.branches().get(position);
    }

    private void then(Context inner) {
        new Statements(inner).check(branch().block());
    }

    private void otherwise(Context inner) {
        if (position + 1 < statement.branches().size()) {
            new Branching(inner, statement, position + 1).check();
        } else {
            statement.otherwise().ifPresent(new Statements(inner)::check);
        }
    }

    private Arm arm(Scope scope, Consumer<Context> body) {
        return new Arm(scope, context.steps().nested(() -> body.accept(context.with(scope))));
    }

    /** In a generic def, a condition on numbers alone leaves one branch, as if only that were written. */
    private void inPlace(boolean holds) {
        // The second branch comes after the first, so that a name that both bind is one name to an editor.
        List<Scope> scopes = new ArrayList<>(List.of(context.scope().forBlock(Scope.Kind.BRANCH)));
        if (holds) {
            then(context.with(scopes.getLast()));
            context.with(context.scope().forBranchAfter(scopes.getLast())).unreached(this::otherwise);
        } else {
            context.unreached(apart -> {
                then(apart);
                scopes.add(context.scope().forBranchAfter(apart.scope()));
            });
            otherwise(context.with(scopes.getLast()));
        }
        scopes.getLast().own().forEach(context.scope()::inherit);
    }

    /** For each name that some of the branches bind, its binding in the first of them. */
    private static Collection<Binding> firstLets(List<Arm> arms) {
        Map<String, Binding> lets = new LinkedHashMap<>();
        for (Arm arm : arms) {
            arm.scope.own().stream()
                    .filter(binding -> binding.role() != Fact.Role.DIMENSION)
                    .forEach(binding -> lets.putIfAbsent(binding.name().text(), binding));
        }
        return lets.values();
    }

    private void carry(Binding first, List<Arm> arms, Merge merge) {
        String name = first.name().text();
        Optional<Binding> before = new Names(context).before(first.name(), statement);
        List<Binding> ends = arms.stream()
                .flatMap(arm -> arm.own(name).or(() -> before).stream())
                .toList();
        if (ends.size() == arms.size() && !name.equals("_")) {
            Value merged =
                    context.reporter().attempt(() -> merged(first.name(), before, ends, merge), new Value.Invalid());
            context.scope()
                    .carry(
                            before.filter(old -> old.role() == Fact.Role.PARAMETER || old.role() == Fact.Role.LET)
                                    .orElse(first),
                            merged);
        }
    }

    private Value merged(Expr.Name name, Optional<Binding> before, List<Binding> ends, Merge merge) {
        Function<Binding, Operand> read = binding ->
                new Operand(new Names(context).read(binding), binding.name().span());
        List<Operand> values = Each.map(ends, read);
        Optional<Operand> start = before.map(read);
        before.ifPresent(old -> Names.requireCarriable(name, old, Problem.BRANCH_SHAPES, "a branch"));
        if (Each.any(values, Operand::isInvalid)
                || start.filter(Operand::isInvalid).isPresent()) {
            return new Value.Invalid();
        }
        if (start.isEmpty()) {
            String differ = "the branches give '" + name.text() + "' different shapes";
            return merge.agreeing(
                    values,
                    "mg.if: " + differ,
                    (one, other) -> new Rejection(
                                    Problem.BRANCH_SHAPES,
                                    other.span(),
                                    differ + ": " + one.shape() + " and " + other.shape())
                            .showing(one, other));
        }
        String change = "the branch changes the shape of '" + name.text() + "'";
        return merge.keeping(
                start.get(),
                values,
                "mg.if: " + change,
                (old, changed) -> new Rejection(
                                Problem.BRANCH_SHAPES,
                                changed.span(),
                                change + " from " + old.shape() + " to " + changed.shape())
                        .showing(changed)
                        .label(old.span(), old.shape().asType() + " before the if"));
    }
}
