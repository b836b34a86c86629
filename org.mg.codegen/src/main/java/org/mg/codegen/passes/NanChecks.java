package org.mg.codegen.passes;

import static java.util.Objects.requireNonNull;
import static org.mg.dsl.program.ScalarFunction.EQ;
import static org.mg.dsl.program.ScalarFunction.GT;
import static org.mg.dsl.program.ScalarFunction.MUL;
import static org.mg.dsl.program.ScalarFunction.NE;
import static org.mg.dsl.program.ScalarFunction.STRONG_DIV;
import static org.mg.dsl.program.ScalarFunction.STRONG_MUL;
import static org.mg.dsl.program.ScalarFunction.WHERE;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Rewriter;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.Algorithm;
import org.mg.dsl.program.Complaint;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.program.Template;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/**
 * For {@code --check-nan}: asserts after each operation that it has made no NaN from operands that have none. Where a
 * {@code where} or a strong zero in the same expression may discard the NaN, the check waits for that.
 */
public final class NanChecks extends Rewriter {
    /**
     * The last op of an expression that may discard a tensor's NaNs.
     *
     * @param isElementwise whether each element of the tensor goes to the same place in that op's result
     */
    private record Guard(Op op, boolean isElementwise) {}

    public static final String HEADLINE = "mg.nan: an operation made a NaN";

    private final Map<Tensor, Guard> guards = new HashMap<>();
    private final ListMultimap<Tensor, Op> waiting = ArrayListMultimap.create();

    private NanChecks(Builder out) {
        super(out);
    }

    public static Program run(Program program) {
        return program.rewrite(NanChecks::new);
    }

    @Override
    public List<Tensor> block(Block block) {
        Map<Tensor, Op> producers = new HashMap<>();
        block.ops().forEach(op -> op.results().forEach(result -> producers.put(result, op)));
        for (Op op : block.ops().reversed()) {
            guardOf(op)
                    .ifPresent(guard -> op.operands().stream()
                            .filter(operand -> producers.containsKey(operand)
                                    && guard.op
                                            .span()
                                            .contains(requireNonNull(producers.get(operand))
                                                    .span()))
                            .forEach(operand -> guards.putIfAbsent(
                                    operand,
                                    new Guard(
                                            guard.op,
                                            guard.isElementwise
                                                    && op.kind() instanceof OpKind.Elementwise
                                                    && operand.shape()
                                                            .equals(op.result().shape())))));
        }
        return super.block(block);
    }

    /** The guard of the op's operands, if they are of its expression. */
    private Optional<Guard> guardOf(Op op) {
        boolean discards = switch (op.kind()) {
            case OpKind.Elementwise(var function) ->
                function == WHERE || function == STRONG_MUL || function == STRONG_DIV;
            case OpKind.Contract contract -> contract.strongZero();
            default -> false;
        };
        return guardOfResults(op).or(() -> discards ? Optional.of(new Guard(op, true)) : Optional.empty());
    }

    private Optional<Guard> guardOfResults(Op op) {
        return op.results().stream().map(guards::get).filter(Objects::nonNull).findFirst();
    }

    @Override
    protected void rewrite(Op op) {
        super.rewrite(op);
        op.results().forEach(result -> waiting.removeAll(result).forEach(this::check));
        guardOfResults(op).ifPresentOrElse(guard -> waiting.put(guard.op.result(), op), () -> check(op));
    }

    private void check(Op op) {
        List<Tensor> operands = tensors(op.operands());
        switch (op.kind()) {
            case OpKind.Elementwise(var function) -> spelling(function).ifPresent(text -> check(op, text, operands));
            case OpKind.Apply(Algorithm algorithm) -> check(op, algorithm);
            case OpKind.Contract _ -> checkSum(op, "a product of", operands);
            case OpKind.Reduce reduce when reduce.reduction() == Reduction.SUM -> checkSum(op, "a sum of", operands);
            case OpKind.Update update when update.adds() -> checkSum(op, "a sum of", operands);
            case OpKind.Scatter _ -> checkSum(op, "a sum of", List.of(operands.getFirst(), operands.getLast()));
            default -> {}
        }
    }

    /** By its first result. One with a fault is left alone, since the check of that has the better message. */
    private void check(Op op, Algorithm algorithm) {
        List<Tensor> operands = tensors(Each.select(op.operands(), algorithm.sourcesOf(0)));
        boolean mayFail =
                algorithm.results().size() > 1 && algorithm.results().getLast().isEmpty();
        if (!operands.isEmpty() && !mayFail) {
            checkSum(op, algorithm.mnemonic() + " of", operands);
        }
    }

    /** Only infinities make a NaN in a sum, so the message shows each operand's range. */
    private void checkSum(Op op, String what, List<Tensor> operands) {
        out.at(op.span());
        Template text = Template.of(what);
        List<Tensor> ends = new ArrayList<>();
        for (Tensor operand : operands) {
            text = text.plus(ends.isEmpty() ? " " : " and ")
                    .plus(operand.shape().asType())
                    .plus(filled(" (from # to #)"));
            ends.addAll(List.of(overall(Reduction.MIN, operand), overall(Reduction.MAX, operand)));
        }
        check(op, text, ends);
    }

    private void check(Op op, Template text, List<Tensor> shown) {
        out.at(op.span());
        Tensor made = isNan(tensors(op.results()).getFirst());
        for (Tensor operand : shown) {
            made = out.apply(MUL, made, out.apply(EQ, operand, operand));
        }
        Guard guard = guardOfResults(op).orElse(null);
        if (guard != null) {
            Tensor survives = isNan(tensors(guard.op.results()).getFirst());
            made = out.apply(
                    MUL,
                    made,
                    guard.isElementwise && op.results().size() == 1
                            ? survives
                            : out.apply(GT, overall(Reduction.SUM, survives), out.number(0)));
        }
        Template detail = text.plus(" is nan");
        Complaint complaint = new Complaint(
                Template.of(HEADLINE),
                made.rank() == 0 ? detail : detail.plus(" at ").plus(Template.hole(Template.PLACE)));
        out.add(
                new OpKind.Assert(complaint),
                Each.concat(List.of(out.apply(EQ, made, out.number(0))), shown),
                List.of());
    }

    private Tensor isNan(Tensor tensor) {
        return out.apply(NE, tensor, tensor);
    }

    private Tensor overall(Reduction reduction, Tensor tensor) {
        return out.reshape(out.reduce(reduction, tensor.shape().axes(), tensor), Shape.SCALAR);
    }

    /** With a hole for each operand; none for a function that makes no NaN. */
    private static Optional<Template> spelling(ScalarFunction function) {
        String text = switch (function) {
            case SQRT, LOG, LOG1P, SIN, COS -> function.mnemonic() + "(#)";
            case ADD -> "# + #";
            case SUB -> "# - #";
            case MUL -> "# * #";
            case DIV, STRONG_DIV -> "# / #";
            case FLOORDIV -> "# // #";
            case MOD -> "# % #";
            case POW -> "(#) ** #";
            case NEG,
                    RELU,
                    EXP,
                    EXPM1,
                    ERFC,
                    ATAN2,
                    ABS,
                    TANH,
                    TANH_SLOPE,
                    SIGMOID,
                    SOFTPLUS,
                    ERF,
                    FLOOR,
                    STRONG_MUL,
                    MAXIMUM,
                    MINIMUM,
                    LT,
                    LE,
                    GT,
                    GE,
                    EQ,
                    NE,
                    RANDOM,
                    NORMAL,
                    WHERE -> "";
        };
        return text.isEmpty() ? Optional.empty() : Optional.of(filled(text));
    }

    /** With a hole for each {@code #}. */
    private static Template filled(String text) {
        List<String> texts = Splitter.on('#').splitToList(text);
        return new Template(texts, Collections.nCopies(texts.size() - 1, Template.EXACT));
    }
}
