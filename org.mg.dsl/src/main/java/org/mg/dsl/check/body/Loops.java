package org.mg.dsl.check.body;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;

/** Checks a {@code for}, and works out which names it carries. */
final class Loops {
    private record Carried(Binding before, Variable initial, Variable current) {
        Expr.Name name() {
            return before.name();
        }
    }

    private final Context outer;
    private final Context inner;
    private final boolean inDef;
    private final List<Carried> carried = new ArrayList<>();
    private final List<Expr.Name> invalid = new ArrayList<>();

    Loops(Statements statements) {
        this.outer = statements.context();
        this.inner = outer.with(outer.scope().forLoopBody());
        this.inDef = statements.inDef();
    }

    void check(Stmt.For loop) {
        Operand written = outer.check(loop.count());
        Dim count = written.isInvalid() ? Dim.ZERO : outer.reporter().attempt(() -> count(written), Dim.ZERO);
        Symbol counter = Symbol.named(loop.counter().text(), loop.counter().span());
        Value index = new Value.Size(Dim.of(counter));
        inner.declare(loop.counter(), Fact.Role.COUNTER, index);
        carryAll(loop);

        List<Variable> next = new ArrayList<>();
        List<Step> body = outer.steps().nested(() -> {
            new Statements(inner, inDef)
                    .check(
                            loop.body(),
                            loop.count().span().end() + 1,
                            loop.span().end());
            carried.forEach(value -> next.add(outer.reporter().attempt(() -> atEnd(value), value.current)));
        });

        List<Step.Carry> carries = new ArrayList<>();
        for (int i = 0; i < carried.size(); i++) {
            Carried value = carried.get(i);
            Variable last = outer.steps().variable(value.initial.shape(), loop.span());
            carries.add(new Step.Carry(value.name().text(), value.initial, value.current, next.get(i), last));
            outer.scope().carry(value.before, new Value.Tensor(last));
        }
        invalid.forEach(name -> inner.scope().find(name.text()).orElseThrow().use());
        outer.steps()
                .add(new Step.Loop(
                        counter,
                        count,
                        List.copyOf(carries),
                        body,
                        loop.counter().span()));
    }

    private Dim count(Operand written) {
        Dim count = written.size("a loop's count");
        boolean negative = written.value() instanceof Value.Num && count.value() < 0;
        Supplier<Failure> failure = () -> Failure.of("mg.for: the count is past 2^40", "it is ", count);
        if (negative || !outer.steps().require(Condition.atMost(count, Dim.of(Dim.MAX)), written.span(), failure)) {
            throw new Rejection(
                    Problem.OUT_OF_RANGE, written.span(), "a loop's count must be between 0 and 2^40, not " + count);
        }
        return count;
    }

    private void carryAll(Stmt.For loop) {
        Map<String, Expr.Name> bound = new LinkedHashMap<>();
        collectLets(loop.body(), new HashSet<>(), bound);
        for (Expr.Name name : bound.values()) {
            inner.scope()
                    .find(name.text())
                    .or(() -> Expressions.predefined(name)
                            .map(value -> new Binding(name, Fact.Role.LET, value, name.span())))
                    .ifPresent(before -> carry(name, before));
        }
    }

    private static void collectLets(List<Stmt> body, Set<String> counters, Map<String, Expr.Name> bound) {
        for (Stmt statement : body) {
            if (statement instanceof Stmt.Let let) {
                let.bindings().stream()
                        .map(Stmt.Binding::name)
                        .filter(name -> !counters.contains(name.text()))
                        .forEach(name -> bound.putIfAbsent(name.text(), name));
            } else if (statement instanceof Stmt.For nested) {
                boolean isNew = counters.add(nested.counter().text());
                collectLets(nested.body(), counters, bound);
                if (isNew) {
                    counters.remove(nested.counter().text());
                }
            }
        }
    }

    private void carry(Expr.Name name, Binding before) {
        Operand initial = new Operand(before.use(), before.name().span());
        if (before.role() == Fact.Role.COUNTER || before.role() == Fact.Role.DIMENSION) {
            String what = before.role() == Fact.Role.COUNTER ? "a loop variable" : "a dimension";
            outer.reporter()
                    .report(new Diagnostic(
                                    Problem.LOOP_CARRY,
                                    name.span(),
                                    "'" + name.text() + "' is " + what + ", which a loop cannot carry")
                            .label(before.name().span(), "declared here")
                            .hint("choose another name"));
            invalid.add(name);
        } else if (initial.isInvalid()) {
            invalid.add(name);
        } else {
            Variable start = outer.steps().tensor(initial);
            Variable current = outer.steps().variable(start.shape(), name.span());
            carried.add(new Carried(before, start, current));
            inner.scope().carry(before, new Value.Tensor(current));
        }
    }

    private Variable atEnd(Carried value) {
        Binding last = inner.scope().find(value.name().text()).orElseThrow();
        Operand end = new Operand(last.use(), last.name().span());
        if (end.isInvalid()) {
            return value.current;
        }
        Shape start = value.current.shape();
        String change = "the loop changes the shape of '" + value.name().text() + "'";
        if (outer.steps()
                .agree(
                        start,
                        end.shape(),
                        end.span(),
                        () -> Failure.of("mg.for: " + change, "from ", start, " to ", end.shape()))
                .isEmpty()) {
            throw new Rejection(Problem.LOOP_CARRY, end.span(), change + " from " + start + " to " + end.shape())
                    .showing(end)
                    .label(value.name().span(), start.asType() + " before the loop");
        }
        return outer.steps().respell(end, start);
    }
}
