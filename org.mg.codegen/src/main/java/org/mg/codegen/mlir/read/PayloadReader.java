package org.mg.codegen.mlir.read;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Index;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.codegen.mlir.syntax.MlirRegion;
import org.mg.codegen.mlir.syntax.MlirType;
import org.mg.codegen.mlir.syntax.MlirValue;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.util.Each;

/** Reads the region of a structured operation. Its integers are computed as numbers, which is exact below 2^53, or in f32 below 2^24. */
final class PayloadReader {
    private final ValueTable outside;
    private final MlirOp owner;
    private final int depth;
    private final Map<MlirValue, Term> terms = new HashMap<>();

    PayloadReader(ValueTable outside, MlirOp owner, int depth) {
        this.outside = outside;
        this.owner = owner;
        this.depth = depth;
    }

    /** Gives what it yields. It has an argument for each of the first so many operands. */
    List<Term> read(int operands) {
        MlirRegion region = owner.region().orElseThrow(() -> owner.error("needs a payload"));
        if (region.arguments().size() != operands) {
            throw owner.error("has a payload with " + region.arguments().size() + " argument(s), but needs " + operands
                    + ": one for each operand of ins and outs");
        }
        ScalarOps.requireType(owner, region.arguments(), outside.real());
        for (int i = 0; i < operands; i++) {
            terms.put(region.arguments().get(i), new Term.Element(i));
        }
        return yields(
                owner,
                region,
                "linalg.yield",
                Collections.nCopies(owner.results().size(), outside.real()));
    }

    private List<Term> yields(MlirOp holder, MlirRegion region, String terminator, List<MlirType> types) {
        MlirOp end = Terminators.of(holder, region, terminator, types);
        for (MlirOp op : region.operations().subList(0, region.operations().size() - 1)) {
            if (!MlirValue.types(Each.concat(op.operands(), op.results())).stream()
                    .allMatch(MlirType.Scalar.class::isInstance)) {
                throw misplaced(op);
            } else if (op.name().equals("scf.if")) {
                branch(op);
            } else if (op.region().isPresent()) {
                throw misplaced(op);
            } else {
                Term term = read(op);
                terms.put(op.result(), term);
            }
        }
        return Each.map(end.operands(), value -> term(end, value));
    }

    /** Nothing here can fail, so both sides are computed, and one is chosen. */
    private void branch(MlirOp op) {
        ControlReader.requireBranch(op);
        List<List<Term>> arms = IntStream.range(0, op.regions().size())
                .mapToObj(arm -> yields(
                        op, FunctionReader.region(op, arm, List.of()), "scf.yield", MlirValue.types(op.results())))
                .toList();
        for (int i = 0; i < op.results().size(); i++) {
            terms.put(
                    op.results().get(i),
                    Term.of(
                            ScalarFunction.WHERE,
                            List.of(
                                    term(op, op.operand(0)),
                                    arms.getFirst().get(i),
                                    arms.getLast().get(i))));
        }
    }

    private Term read(MlirOp op) {
        return switch (op.name()) {
            case "arith.constant" -> Term.number(NumberOps.number(op, NumberOps.constant(op)));
            case "linalg.index" -> {
                op.requireCounts(0, 1);
                ScalarOps.requireType(op, op.results(), MlirType.Scalar.INDEX);
                yield new Term.Given(new Generic.Position(Index.Affine.along(Axes.one(op, "dim", depth))));
            }
            default ->
                new IntegerOps<Term>(PayloadReader::onWholes, whole -> Term.number((double) whole))
                        .read(op, value -> term(op, value))
                        .or(() -> new ScalarOps<>(outside.real(), Term::of, Term::number)
                                .read(op, value -> term(op, value)))
                        .orElseThrow(() -> misplaced(op));
        };
    }

    private static RuntimeException misplaced(MlirOp op) {
        return op.error("cannot stand here: a payload has only arithmetic on numbers, and then its linalg.yield");
    }

    private static Term onWholes(SizeOperator operator, Term a, Term b) {
        return switch (operator) {
            case ADD -> of(ScalarFunction.ADD, a, b);
            case SUB -> of(ScalarFunction.SUB, a, b);
            case MAX -> of(ScalarFunction.MAXIMUM, a, b);
            // These can give -0, which no integer is.
            case MUL, FLOORDIV, MOD ->
                of(ScalarFunction.ADD, of(ScalarFunction.valueOf(operator.name()), a, b), Term.number(0));
        };
    }

    private static Term of(ScalarFunction function, Term a, Term b) {
        return Term.of(function, List.of(a, b));
    }

    private Term term(MlirOp user, MlirValue value) {
        return terms.computeIfAbsent(
                value,
                _ -> new Term.Given(
                        ValueTable.isInteger(value.type())
                                ? new Generic.Position(Index.Affine.fixed(outside.size(user, value)))
                                : new Generic.Read(new Access(outside.tensorOrNumber(user, value), List.of()))));
    }
}
