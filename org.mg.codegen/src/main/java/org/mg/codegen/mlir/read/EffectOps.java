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
import org.mg.dsl.program.Printed;
import org.mg.dsl.program.Template;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/** Checks, printing and files. */
record EffectOps(ValueTable values, MlirOp op) {
    /** False if the operation is of another kind. */
    boolean read() {
        switch (op.name()) {
            case "mg.print" -> print(values.tensors(op, op.operands()));
            case "mg.check" -> check();
            case "cf.assert" -> assertion();
            case "mg.check_whole" -> {
                op.requireCounts(3, 0);
                values.sizes.requireWhole(
                        tensor(), values.size(op, op.operand(1)), values.size(op, op.operand(2)), op.text("message"));
            }
            case "mg.read_size" -> readSize();
            case "mg.load" -> load();
            case "mg.save" -> {
                op.requireCounts(1, 0);
                values.out.add(new OpKind.Save(Template.of(op.text("path"))), List.of(tensor()), List.of());
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private Tensor tensor() {
        return values.tensor(op, op.operand(0));
    }

    void print(List<Tensor> shown) {
        List<Optional<String>> items = op.has("items")
                ? Each.map(op.attribute("items", Attribute.Array.class).items(), this::item)
                : Each.map(shown, _ -> Optional.empty());
        op.requireCounts(
                items.isEmpty() ? 1 : Each.positions(items, Optional::isEmpty).size(), 0);
        values.out.add(
                new OpKind.Print(Each.map(
                        items,
                        item -> item.<Printed>map(text -> new Printed.Text(Template.of(text)))
                                .orElseGet(Printed.Tensor::new))),
                shown,
                List.of());
    }

    private Optional<String> item(Attribute item) {
        return switch (item) {
            case Attribute.Text(String text) -> Optional.of(text);
            case Attribute.Unit _ -> Optional.empty();
            default -> throw op.error("needs each of its items to be a string, or unit for the next operand");
        };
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
        Dim limit = Dim.of((long) Math.nextDown((double) Dim.MAX_SIZE));
        values.sizes.requireWhole(number, Dim.ZERO.minus(limit), limit, "mg.read_size: the number is not a size");
        Symbol size = Symbol.unknownSize(op.span());
        values.out.add(new OpKind.ReadSize(size), List.of(number), List.of());
        values.defineSize(op, Dim.of(size));
    }

    private void load() {
        op.requireCounts(0, 1);
        List<Symbol> dimensions =
                Each.map(ValueTable.ranked(op, op.result()).sizes(), _ -> Symbol.unknownDimension(op.span()));
        values.define(
                op,
                values.out.add(new OpKind.Load(dimensions, op.text("path")), new Shape(Each.map(dimensions, Dim::of))));
    }
}
