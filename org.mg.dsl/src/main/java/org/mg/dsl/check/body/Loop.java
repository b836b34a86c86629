package org.mg.dsl.check.body;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Records;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.check.scope.Scope;
import org.mg.dsl.program.Counting;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** Checks one {@code for} or {@code while}, and works out which names it carries. */
public final class Loop {
    private record Carried(Binding before, Value initial, Value current) {
        Expr.Name name() {
            return before.name();
        }
    }

    private final Context outer;
    private final Stmt statement;
    private final Scope scope;

    /** Sizes that are older than this are the same in every iteration. */
    private final Symbol boundary;

    private final List<Carried> carried = new ArrayList<>();
    private final List<Expr.Name> invalid = new ArrayList<>();

    private Loop(Context outer, Stmt statement) {
        this.outer = outer;
        this.statement = statement;
        this.scope = outer.scope().forBlock(Scope.Kind.LOOP);
        this.boundary = Symbol.unknownSize(statement.span());
    }

    static void check(Stmt.For syntax, Context outer) {
        LoopRange range = LoopRange.check(syntax, outer);
        Loop loop = new Loop(outer, syntax);
        Expr.Name name = syntax.counter();
        Symbol variable = range.variable(name);
        Symbol counter = range.countsFromZero() ? variable : Symbol.unknownDimension(name.span());
        Counting counting = new Counting(Optional.of(name.text()), range.start(), range.step(), syntax.span());
        outer.with(loop.scope).declare(name, Fact.Role.COUNTER, new Value.Size(Dim.of(variable)));
        loop.check(counter, Optional.of(range.count()), counting, name.span(), inner -> {
            if (!range.countsFromZero()) {
                inner.steps().rename(counting.at(Dim.of(counter)), variable, name.span());
            }
            inner.file().tracer().ifPresent(tracer -> tracer.atIteration(syntax, inner));
            new Statements(inner).check(syntax.block());
        });
    }

    /** It is a loop without a count, whose body starts with a {@code break} unless the condition holds. */
    static void check(Stmt.While syntax, Context outer) {
        Loop loop = new Loop(outer, syntax);
        Span span = syntax.condition().span();
        Counting counting = new Counting(Optional.empty(), Dim.ONE, 1, syntax.span());
        loop.check(Symbol.unknownDimension(span), Optional.empty(), counting, span, inner -> {
            inner.file().tracer().ifPresent(tracer -> tracer.atIteration(syntax, inner));
            Conditions conditions = new Conditions(inner);
            Operand condition = conditions.check(syntax.condition());
            if (!(condition.value() instanceof Value.Num(double number) && number != 0)) {
                Steps steps = inner.steps();
                Step.Block leave =
                        new Step.Block(steps.nested(() -> loop.jump(Step.Jump.Kind.BREAK, inner, span)), List.of());
                steps.add(new Step.If(
                        conditions.tensor(condition),
                        new Step.Block(List.of(), List.of()),
                        leave,
                        List.of(),
                        List.of(),
                        steps.place(span)));
            }
            new Statements(inner).check(syntax.block());
        });
    }

    Symbol boundary() {
        return boundary;
    }

    /** A {@code break} or a {@code continue}, at a place in the body. */
    void jump(Step.Jump.Kind kind, Context place, Span span) {
        place.steps().add(new Step.Jump(kind, handedOn(place), place.steps().place(span)));
    }

    private void check(Symbol counter, Optional<Dim> count, Counting counting, Span span, Consumer<Context> checkBody) {
        Steps steps = outer.steps();
        Context inner = outer.with(scope).with(outer.enclosing().inside(this));
        carryAll(inner);
        List<Variable> next = new ArrayList<>();
        List<Step> body = steps.repeated(() -> {
            checkBody.accept(inner);
            next.addAll(steps.isReachable() ? handedOn(inner) : Value.tensors(Each.map(carried, Carried::current)));
        });
        List<Step.Carry> carries = new ArrayList<>();
        for (Carried value : carried) {
            Value last = value.initial.mapTensors(tensor -> steps.variable(tensor.shape(), span));
            List<String> paths = last.paths(value.name().text());
            List<List<Variable>> stages = Each.map(List.of(value.initial, value.current, last), Value::tensors);
            for (int i = 0; i < paths.size(); i++) {
                carries.add(new Step.Carry(
                        paths.get(i),
                        stages.get(0).get(i),
                        stages.get(1).get(i),
                        next.get(carries.size()),
                        stages.get(2).get(i)));
            }
            outer.scope().carry(value.before, last);
        }
        invalid.forEach(name -> scope.find(name.text()).ifPresent(Binding::use));
        steps.add(new Step.Loop(counter, count, counting, List.copyOf(carries), body, steps.place(span)));
    }

    private void carryAll(Context inner) {
        Map<String, Expr.Name> bound = new LinkedHashMap<>();
        collectLets(Nodes.body(statement), new HashSet<>(), bound);
        for (Expr.Name name : bound.values()) {
            new Names(inner).before(name, statement).ifPresent(before -> {
                if (!outer.reporter().attempt(() -> carry(name, before), false)) {
                    invalid.add(name);
                }
            });
        }
    }

    private static void collectLets(List<Stmt> body, Set<String> counters, Map<String, Expr.Name> bound) {
        for (Stmt statement : body) {
            switch (statement) {
                case Stmt.Let let ->
                    let.bindings().stream()
                            .map(Stmt.Binding::name)
                            .filter(name -> !counters.contains(name.text()))
                            .forEach(name -> bound.putIfAbsent(name.text(), name));
                case Stmt.For nested ->
                    collectLets(
                            Nodes.body(nested),
                            Sets.union(counters, Set.of(nested.counter().text())),
                            bound);
                case Stmt.If _, Stmt.While _ -> collectLets(Nodes.body(statement), counters, bound);
                default -> {}
            }
        }
    }

    /** False if the value is invalid. */
    private boolean carry(Expr.Name name, Binding before) {
        Operand initial =
                new Operand(new Names(outer).read(before), before.name().span());
        Names.requireCarriable(name, before, Problem.LOOP_CARRY, "a loop");
        if (initial.isInvalid()) {
            return false;
        }
        Value start = outer.steps().tensors(initial);
        Value current = start.mapTensors(tensor -> outer.steps().variable(tensor.shape(), name.span()));
        carried.add(new Carried(before, start, current));
        scope.carry(before, current);
        return true;
    }

    /** The carried tensors as they are at a place in the body. */
    private List<Variable> handedOn(Context place) {
        return Value.tensors(Each.map(
                carried, value -> place.reporter().attempt(() -> handedOn(value, place), value.current)));
    }

    private static Value handedOn(Carried value, Context place) {
        Binding last = place.scope().find(value.name().text()).orElseThrow();
        Operand end = new Operand(last.use(), last.name().span());
        if (end.isInvalid()) {
            return value.current;
        }
        String change = "the loop changes the shape of '" + value.name().text() + "'";
        return Records.zip(
                List.of(new Operand(value.current, value.name().span()), end),
                end.span(),
                Records.keepingLabels(_ -> true, pair -> {
                    Shape start = pair.getFirst().shape();
                    Operand changed = pair.getLast();
                    Supplier<Failure> failure =
                            () -> Failure.of("mg.for: " + change, "from ", start, " to ", changed.shape());
                    if (place.steps()
                            .agree(start, changed.shape(), end.span(), failure)
                            .isEmpty()) {
                        throw new Rejection(
                                        Problem.LOOP_CARRY,
                                        end.span(),
                                        change + " from " + start + " to " + changed.shape())
                                .showing(changed)
                                .label(value.name().span(), start.asType() + " before the loop");
                    }
                    return new Value.Tensor(place.steps().respell(changed, start));
                }));
    }
}
