package org.mg.codegen.mlir.read;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.codegen.mlir.syntax.MlirType;
import org.mg.dsl.program.Parameter;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/** Checks on sizes, and values from outside the program. */
record EffectOps(ProgramReader program, ValueTable values, MlirOp op) {
    /** False if the operation is of another kind. */
    boolean read() {
        switch (op.name()) {
            case "mg.check" -> check();
            case "cf.assert" -> assertion();
            case "mg.check_whole" -> {
                op.requireCounts(3, 0);
                values.sizes.requireWhole(
                        tensor(), values.size(op, op.operand(1)), values.size(op, op.operand(2)), op.text("message"));
            }
            case "mg.read_size" -> readSize();
            case "mg.exact" -> exact();
            case "mg.load" -> load();
            case "mg.param" -> parameter();
            default -> {
                return false;
            }
        }
        return true;
    }

    private Tensor tensor() {
        return values.tensor(op, op.operand(0));
    }

    private void check() {
        String name = op.text("relation");
        Condition.Relation relation = Stream.of(Condition.Relation.values())
                .filter(known -> known.name().toLowerCase(Locale.ROOT).equals(name))
                .findFirst()
                .orElseThrow(() -> op.error("has the unknown relation '" + name + "'"));
        List<String> texts = Splitter.on("{}").splitToList(op.text("detail"));
        op.requireCounts(1 + texts.size(), 0);
        ScalarOps.requireType(op, op.operands(), MlirType.Scalar.INDEX);
        List<Dim> sizes = values.sizes(op, op.operands());
        List<Object> parts = new ArrayList<>(List.of(texts.getFirst()));
        for (int i = 1; i < texts.size(); i++) {
            parts.addAll(List.of(sizes.get(i + 1), texts.get(i)));
        }
        values.sizes.require(
                new Condition(relation, sizes.get(0), sizes.get(1)), Failure.of(op.text("message"), parts.toArray()));
    }

    private void assertion() {
        op.requireCounts(1, 0);
        ScalarOps.requireType(op, op.operands(), MlirType.Scalar.I1);
        String message = op.text("msg");
        values.condition(op.operand(0))
                .ifPresentOrElse(
                        condition -> values.sizes.require(
                                condition, Failure.of(message, "sizes ", condition.left(), " and ", condition.right())),
                        () -> values.sizes.requireWhole(
                                values.tensorOrNumber(op, op.operand(0)), Dim.ONE, Dim.of(2), message));
    }

    private void readSize() {
        op.requireCounts(1, 1);
        Tensor number = values.fitted(op, tensor(), tensor().shape().map(_ -> Dim.ONE));
        // The nearest f64 inside the range of sizes.
        long most = (long) Math.nextDown((double) Dim.MAX_SIZE) - 1;
        values.defineSize(op, values.sizes.read(number, most, "mg.read_size: the number is not a size"));
    }

    private void exact() {
        op.requireCounts(op.has("value") ? 0 : 1, 1);
        OpKind.Arithmetic number = op.has("value")
                ? new OpKind.Fill(op.attribute("value", Attribute.Real.class).value())
                : new OpKind.FromSize(values.size(op, op.operand(0)));
        values.define(op, values.out.add(new OpKind.Exact(number), Shape.SCALAR));
    }

    private void parameter() {
        op.requireCounts(0, 1);
        String name = op.text("name");
        String written = op.text("kind");
        Parameter.Kind kind = Stream.of(Parameter.Kind.REAL, Parameter.Kind.COUNT, Parameter.Kind.WHOLE)
                .filter(known -> known.name().toLowerCase(Locale.ROOT).equals(written))
                .findFirst()
                .orElseThrow(() -> op.error("has the unknown kind '" + written + "'; it takes real, count or whole"));
        Parameter parameter =
                new Parameter(name, kind, op.text("default"), op.has("comment") ? op.text("comment") : "");
        if (!name.matches("[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*")) {
            throw op.error("needs a name of letters, digits and _, not '" + name + "'");
        } else if (!parameter.accepts(parameter.preset())) {
            throw op.error("needs a default that is " + kind.description() + ", not '" + parameter.preset() + "'");
        }
        program.declare(op, parameter);
        values.define(op, values.out.add(new OpKind.Setting(parameter), Shape.SCALAR));
    }

    private void load() {
        op.requireCounts(0, 1);
        List<Symbol> dimensions =
                Each.map(ValueTable.ranked(op, op.result()).sizes(), _ -> Symbol.unknownDimension(op.span()));
        values.define(
                op,
                values.out.add(
                        new OpKind.Load(
                                dimensions,
                                op.text("path"),
                                op.has("member") ? Optional.of(op.text("member")) : Optional.empty()),
                        new Shape(Each.map(dimensions, Dim::of))));
    }
}
