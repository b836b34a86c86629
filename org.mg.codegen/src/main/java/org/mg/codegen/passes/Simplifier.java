package org.mg.codegen.passes;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Region;
import org.mg.codegen.ir.Rewriter;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/**
 * Inlines calls, folds what is known, and computes equal values once, all in one sweep, since each exposes more of
 * the others. It drops a check only where that is proved, or has already passed.
 */
public final class Simplifier extends Rewriter {
    private static final int TINY_FUNCTION = 12;
    private static final int SMALL_FUNCTION = 1000;
    private static final int LARGE_CALLER = 50_000;
    private static final int MUCH_INLINING = 200_000;

    /** Ends a block at a check that is certain to fail. What follows might not even have valid shapes. */
    private static final class Unreachable extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unreachable() {
            super(null, null, false, false);
        }
    }

    private record Expression(Object operation, List<Tensor> operands, List<Shape> shapes) {}

    private final Folding folding;
    private final Map<Expression, Op> available = new HashMap<>();
    private final Deque<Expression> madeAvailable = new ArrayDeque<>();

    /** In all the program's functions. Each def of a long chain would otherwise copy those before it. */
    private final AtomicLong inlined;

    private Simplifier(Builder out, boolean foldsConstants, AtomicLong inlined) {
        super(out);
        this.folding = new Folding(out, foldsConstants);
        this.inlined = inlined;
    }

    public static Program run(Program program, boolean foldsConstants) {
        AtomicLong inlined = new AtomicLong();
        return program.map(function -> DeadCode.remove(
                new Simplifier(new Builder(function.head()), foldsConstants, inlined).function(function)));
    }

    @Override
    public Func function(Func function) {
        List<Dim> sizeResults = new ArrayList<>();
        Block body = out.block(() -> {
            try {
                List<Tensor> results = block(function.body());
                function.sizeResults().forEach(size -> sizeResults.add(size(size)));
                return results;
            } catch (Unreachable _) {
                function.sizeResults().forEach(_ -> sizeResults.add(Dim.ZERO));
                return Each.map(
                        function.body().yields(),
                        result -> out.add(new OpKind.Empty(), result.shape().map(_ -> Dim.ZERO)));
            }
        });
        return new Func(function.head(), body, sizeResults);
    }

    @Override
    public List<Tensor> body(Region region, List<Tensor> parameters) {
        int before = madeAvailable.size();
        try {
            return super.body(region, parameters);
        } catch (Unreachable _) {
            Map<Symbol, Dim> unreached = new HashMap<>();
            region.block().ops().forEach(op -> op.kind().defines().forEach(size -> unreached.put(size, Dim.ZERO)));
            return Each.map(
                    region.block().yields(),
                    result -> out.add(new OpKind.Empty(), shape(result.shape().map(dim -> dim.substitute(unreached)))));
        } finally {
            while (madeAvailable.size() > before) {
                available.remove(madeAvailable.pop());
            }
        }
    }

    @Override
    protected void rewrite(Op op) {
        try {
            switch (op.kind()) {
                case OpKind.If choice
                when isSettled(size(choice.condition())) ->
                    replace(
                            op,
                            block(choice.regions()
                                    .get(size(choice.condition()).is(0) ? 1 : 0)
                                    .block()));
                case OpKind.Control _ -> super.rewrite(op);
                case OpKind.Call call when worthInlining(call) -> inline(op, call);
                case OpKind.Check _ -> check(copy(op));
                case OpKind.DefineSize define -> defineSize(op, define);
                case OpKind.ReadSize read -> bind(read.result(), readSize(op, read));
                case OpKind.Effect _,
                        OpKind.Call _,
                        OpKind.Apply _,
                        OpKind.Arithmetic _,
                        OpKind.Alias _,
                        OpKind.Given _,
                        OpKind.Empty _,
                        Kernel _ -> bind(op.results(), compute(requirePossible(copy(op))));
            }
        } catch (ArithmeticException _) {
            throw fail(Failure.of("mg.size: a size is too large", "it is past 2^62"));
        }
    }

    private static boolean isSettled(Dim condition) {
        return condition.isStatic() || condition.lowerBound() > 0;
    }

    /** A known condition or count becomes static. An index does not, since it may be one that its check refuses. */
    private Dim readSize(Op op, OpKind.ReadSize read) {
        double known = out.filling(tensors(op.operands()).getFirst()).orElse(Double.NaN);
        return !read.result().isDimension()
                        && known == Math.rint(known)
                        && Math.abs(known)
                                <= (double) Math.min(Dim.MAX, out.element().wholeLimit() - 1)
                ? Dim.of((long) known)
                : Dim.of(once(OpKind.ReadSize.class, copy(op)).kind().defines().getFirst());
    }

    private List<Tensor> compute(Op op) {
        Op simplest = folding.simplest(op);
        Optional<Tensor> operand = folding.asOperand(simplest);
        if (operand.isPresent()) {
            return List.of(operand.get());
        }
        if (simplest.kind() instanceof OpKind.Arithmetic
                || simplest.kind() instanceof OpKind.Apply
                || simplest.kind() instanceof OpKind.Alias
                || (simplest.kind() instanceof OpKind.Constant(var values) && values.length() <= Folding.MAX_ELEMENTS)
                || simplest.kind() instanceof OpKind.CheckWhole) {
            return once(simplest.kind(), simplest).results();
        }
        out.add(simplest);
        return simplest.results();
    }

    /** Adds the op, unless one with the same operation and operands has run: then it gives that one. */
    private Op once(Object operation, Op op) {
        Expression expression = new Expression(operation, op.operands(), Each.map(op.results(), Tensor::shape));
        return available.computeIfAbsent(expression, _ -> {
            out.add(op);
            madeAvailable.push(expression);
            return op;
        });
    }

    private void check(Op op) {
        Condition condition = ((OpKind.Check) op.kind()).condition();
        switch (condition.verdict()) {
            case HOLDS -> {}
            case OPEN -> once(condition, op);
            case FAILS -> {
                out.add(op);
                throw new Unreachable();
            }
        }
    }

    private void defineSize(Op op, OpKind.DefineSize define) {
        Dim left = size(define.left());
        Dim right = size(define.right());
        bind(
                define.result(),
                define.operator()
                        .fold(left, right)
                        .filter(Simplifier::isSimple)
                        .orElseGet(() -> Dim.of(once(List.of(define.operator(), left, right), copy(op))
                                .kind()
                                .defines()
                                .getFirst())));
    }

    /** Static sizes that inlining has revealed may describe a tensor that cannot exist. */
    private Op requirePossible(Op op) {
        for (Tensor result : op.results()) {
            Shape shape = result.shape();
            if (shape.dims().stream().anyMatch(dim -> dim.isStatic() && dim.value() < 0)) {
                // Only a call that fails gives such a result, and its own message is the better one.
                out.add(new Op(
                        op.kind(),
                        op.operands(),
                        Each.map(op.results(), t -> out.tensor(t.shape().map(_ -> Dim.ZERO))),
                        op.span()));
                throw fail(Failure.of("mg.size: a dimension is negative", "shape ", shape.toString()));
            }
            if (shape.isStatic() && shape.staticCount() > (double) Dim.MAX) {
                throw fail(Failure.of("mg.alloc: a tensor is past the limit of 2^40 elements", "shape ", shape));
            }
        }
        return op;
    }

    private Unreachable fail(Failure failure) {
        out.add(new OpKind.Check(Condition.equal(Dim.ZERO, Dim.ONE), failure), List.of(), List.of());
        return new Unreachable();
    }

    private boolean worthInlining(OpKind.Call call) {
        boolean hasRoom = out.count() < LARGE_CALLER && inlined.get() < MUCH_INLINING;
        return call.callee().head().mayInline()
                && call.callee().size() <= (hasRoom ? SMALL_FUNCTION : TINY_FUNCTION)
                && call.sizes().stream().map(this::size).allMatch(Simplifier::isSimple);
    }

    /** Putting large polynomials into others, over and over, would make them explode. */
    private static boolean isSimple(Dim size) {
        return size.terms().size() <= 3 && size.degree() <= 3;
    }

    private void inline(Op op, OpKind.Call call) {
        Func callee = call.callee();
        inlined.addAndGet(callee.size());
        inline(
                op,
                call,
                callee.head().span().file().equals(op.span().file())
                        ? callee.body()
                        : seenFrom(op.span(), callee.body()));
    }

    /** An editor can link an imported def's arithmetic only to its call. A check still names its own line. */
    private static Block seenFrom(Span call, Block body) {
        return new Block(
                Each.map(
                        body.ops(),
                        op -> op.kind() instanceof OpKind.Effect
                                ? op
                                : op.at(call.alone().within(op.span().callers()))
                                        .mapBodies(inner -> seenFrom(call, inner))),
                body.yields());
    }
}
