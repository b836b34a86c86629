package org.mg.dsl.check.output;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.data.table.Column;
import org.mg.dsl.program.Jumps;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Callers;
import org.mg.dsl.source.CurrentCallers;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;

/** Collects the steps of one definition. */
public final class Steps {
    private final Tally tally;
    private List<Step> block = new ArrayList<>();

    private @Nullable Span forcedSpan;
    private final CurrentCallers callers = new CurrentCallers();
    private final SequencedSet<Value> parameters = new LinkedHashSet<>();

    public Steps(Tally tally) {
        this.tally = tally;
    }

    /** Runs {@code work} with all its steps placed at {@code span}, unless an outer call has done the same. */
    public <T> T at(Span span, Supplier<T> work) {
        Span outer = forcedSpan;
        forcedSpan = requireNonNullElse(outer, span);
        try {
            return work.get();
        } finally {
            forcedSpan = outer;
        }
    }

    public Span place(Span span) {
        return requireNonNullElse(forcedSpan, span).alone().within(callers.get());
    }

    /** The place of a call, as its failures name it. */
    public Span placeCall(String function, Span span) {
        Span site = place(span);
        return site.alone().within(Callers.call(function, site).then(callers.get()));
    }

    /** Checks a function's body in the place of its call. */
    public <T> T calling(String function, Span span, Supplier<T> body) {
        return tally.nestedCall(
                span, () -> callers.reachedThrough(placeCall(function, span).callers(), body));
    }

    /** Notes that the steps read the tensor or the size of a {@code param}. A def takes those as extra arguments. */
    public void read(Value parameter) {
        parameters.add(parameter);
    }

    public List<Value> parametersRead() {
        return List.copyOf(parameters);
    }

    public boolean isParameter(Symbol symbol) {
        return tally.parameter(new Value.Size(Dim.of(symbol))).isPresent();
    }

    public void add(Step step) {
        tally.countOperation(step.span());
        block.add(step);
    }

    /** The steps that {@code work} adds, apart from the others. */
    public List<Step> nested(Runnable work) {
        List<Step> outer = block;
        block = new ArrayList<>();
        try {
            work.run();
            return finish();
        } finally {
            block = outer;
        }
    }

    /** The same for the body of a loop, whose own step says how it was reached. */
    public List<Step> repeated(Runnable work) {
        return callers.reachedThrough(Callers.NONE, () -> nested(work));
    }

    /** Adds steps that {@link #nested} gave. */
    public void addAll(List<Step> steps) {
        block.addAll(steps);
    }

    /** The innermost block's steps so far. It is the same list for as long as that block is being checked. */
    public List<Step> current() {
        return block;
    }

    /** Whether a run can get past the steps so far. */
    public boolean isReachable() {
        return Jumps.reachesEnd(block);
    }

    public List<Step> finish() {
        return List.copyOf(block);
    }

    public int nextSerial() {
        return tally.nextSerial();
    }

    public Variable variable(Shape shape, Span span) {
        return tally.variable(withinLimits(shape, span));
    }

    /** One that holds a column of a table. */
    public Variable variable(Dim rows, Column source) {
        return tally.variable(Shape.of(rows), Optional.of(source));
    }

    public static Shape withinLimits(Shape shape, Span span) {
        if (shape.rank() > Shape.MAX_RANK) {
            throw new Rejection(
                    Problem.LIMIT,
                    span,
                    "a tensor of rank " + shape.rank() + " is past the limit of " + Shape.MAX_RANK);
        }
        if (shape.staticCount() > (double) Dim.MAX) {
            throw new Rejection(
                    Problem.LIMIT, span, "a tensor of shape " + shape + " is past the limit of 2^40 elements");
        }
        return shape;
    }

    public Variable compute(Operation operation, Shape shape, Span span, Variable... operands) {
        return compute(operation, shape, span, List.of(operands));
    }

    public Variable compute(Operation operation, Shape shape, Span span, List<Variable> operands) {
        Variable result = variable(shape, span);
        add(new Step.Compute(result, operation, operands, place(span)));
        return result;
    }

    /** A number or a size becomes a tensor of rank 0. */
    public Variable tensor(Operand operand) {
        return switch (operand.value()) {
            case Value.Tensor(Variable variable) -> variable;
            case Value.Num(double value) -> compute(new Operation.Fill(value), Shape.SCALAR, operand.span());
            case Value.Size(Dim dim) -> compute(new Operation.FromSize(dim), Shape.SCALAR, operand.span());
            case Value.Labels _, Value.Fields _, Value.Text _, Value.Function _ -> throw operand.notATensor();
            case Value.Invalid _ -> throw new IllegalArgumentException("an invalid value at " + operand.span());
        };
    }

    /** For what is to be shown. A number or a size keeps all its digits, and anything else stays as it is. */
    public Operand exact(Operand operand) {
        Optional<Operation> number = switch (operand.value()) {
            case Value.Num(double value) -> Optional.of(new Operation.Fill(value));
            case Value.Size(Dim dim) -> Optional.of(new Operation.FromSize(dim));
            default -> Optional.empty();
        };
        return number.map(known -> operand.with(compute(new Operation.Exact(known), Shape.SCALAR, operand.span())))
                .orElse(operand);
    }

    /** A record or labels as they are, and anything else as a tensor. */
    public Value tensors(Operand operand) {
        return operand.isRecord() || operand.value() instanceof Value.Labels
                ? operand.value()
                : new Value.Tensor(tensor(operand));
    }

    /** The same under variables of its own, since {@code grad} goes by binding. */
    public Value rebound(Operand operand) {
        return operand.value().mapTensors(old -> compute(new Operation.Respell(), old.shape(), operand.span(), old));
    }

    /** The operand as a tensor whose dimensions are all 1, if it has one element. A {@code ?} is checked at run time. */
    public Optional<Variable> oneElement(Operand operand, String headline) {
        Shape shape = operand.shape();
        return agree(shape.map(_ -> Dim.ONE), shape, operand.span(), () -> Failure.of(headline, "shape ", shape))
                .map(ones -> respell(operand, ones));
    }

    /** The same with rank 0. */
    public Optional<Variable> scalar(Operand operand, String headline) {
        return oneElement(operand, headline)
                .map(one ->
                        one.rank() == 0 ? one : compute(new Operation.Reshape(), Shape.SCALAR, operand.span(), one));
    }

    /** A size, a whole number, or a rank-0 tensor that is checked to be whole. */
    public Dim whole(Operand operand, String operation, String role) {
        if (!(operand.value() instanceof Value.Tensor(Variable tensor))) {
            return operand.size(role);
        }
        if (tensor.rank() > 0) {
            throw operand.wrongKind(role + " must be a single value");
        }
        Span span = place(operand.span());
        Symbol size = Symbol.unknownSize(span);
        add(new Step.RequireWhole(
                tensor,
                Dim.of(-Dim.MAX),
                Dim.of(Dim.MAX + 1),
                "mg." + operation + ": " + role + " is not a whole number",
                span));
        add(new Step.ReadSize(size, tensor, span));
        return Dim.of(size);
    }

    /** The operand as a tensor of a shape that it is known, or has been checked, to have. */
    public Variable respell(Operand operand, Shape shape) {
        Variable variable = tensor(operand);
        return variable.shape().equals(shape)
                ? variable
                : compute(new Operation.Respell(), shape, operand.span(), variable);
    }

    /** Checks at run time what cannot be proved now. False if the condition is certain to fail. */
    public boolean require(Condition condition, Span span, Supplier<Failure> failure) {
        Condition.Verdict verdict = condition.verdict();
        if (verdict == Condition.Verdict.OPEN) {
            add(new Step.Require(condition, failure.get(), place(span)));
        }
        return verdict != Condition.Verdict.FAILS;
    }

    /** The dimension that two stand for if they must agree, or nothing if they cannot. */
    public Optional<Dim> agree(Dim a, Dim b, Span span, Supplier<Failure> failure) {
        if (a.equals(b)) {
            return Optional.of(a);
        }
        if (!a.isUnknown() && !b.isUnknown()) {
            return Optional.empty();
        }
        add(new Step.Require(Condition.equal(a, b), failure.get(), place(span)));
        return Optional.of(a.isUnknown() && !b.isUnknown() ? b : a);
    }

    public Optional<Shape> agree(Shape a, Shape b, Span span, Supplier<Failure> failure) {
        if (a.rank() != b.rank()) {
            return Optional.empty();
        }
        List<Dim> dims = new ArrayList<>();
        for (int axis = 0; axis < a.rank(); axis++) {
            agree(a.dim(axis), b.dim(axis), span, failure).ifPresent(dims::add);
        }
        return dims.size() == a.rank() ? Optional.of(new Shape(dims)) : Optional.empty();
    }

    /** Gives a size a symbol of its own. */
    public Dim rename(Dim size, Symbol symbol, Span span) {
        add(new Step.DefineSize(symbol, SizeOperator.ADD, size, Dim.ZERO, place(span)));
        return Dim.of(symbol);
    }
}
