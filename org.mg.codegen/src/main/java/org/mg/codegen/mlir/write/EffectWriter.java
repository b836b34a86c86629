package org.mg.codegen.mlir.write;

import static org.mg.codegen.mlir.syntax.MlirType.Scalar.I1;
import static org.mg.codegen.mlir.syntax.MlirType.Scalar.INDEX;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.MlirType;
import org.mg.codegen.mlir.syntax.MlirValue;
import org.mg.dsl.program.Printed;
import org.mg.dsl.program.Template;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/** Checks, sizes, printing and files. */
record EffectWriter(Emitter out, Op op) {
    void write(OpKind.Effect effect) {
        switch (effect) {
            case OpKind.Check(Condition condition, Failure failure)
            when out.isUpstream() ->
                out.effect("cf.assert", List.of(holds(condition)), text("msg", failure.headline()));
            case OpKind.Check(Condition condition, Failure failure) -> check(condition, failure);
            case OpKind.CheckWhole(Dim low, Dim high, String headline) ->
                out.effect(
                        "mg.check_whole",
                        List.of(out.value(op.operand(0)), out.size(low), out.size(high)),
                        text("message", headline));
            case OpKind.DefineSize(Symbol result, SizeOperator operator, Dim left, Dim right)
            when operator == SizeOperator.ADD && right.is(0) -> out.defer(result, () -> out.size(left));
            case OpKind.DefineSize(Symbol result, SizeOperator operator, Dim left, Dim right) ->
                define(result, out.add(name(operator), INDEX, out.size(left), out.size(right)));
            case OpKind.ReadSize(Symbol result) ->
                define(result, out.add("mg.read_size", INDEX, out.value(op.operand(0))));
            case OpKind.Print(List<Printed> items) ->
                print(Each.map(
                        items,
                        item -> item instanceof Printed.Text text
                                ? text.template().plain()
                                : Optional.empty()));
            case OpKind.Assert _, OpKind.Setting _ -> throw new UnsupportedOperationException("TODO");
            case OpKind.Load(List<Symbol> dimensions, String path) -> {
                MlirValue loaded = out.add("mg.load", List.of(), text("path", path), Emitter.type(op.result()));
                out.bind(op.results(), List.of(loaded));
                dimensions.forEach(size -> out.defer(size, () -> out.dimension(loaded, dimensions.indexOf(size))));
            }
            case OpKind.Save(Template path) ->
                out.effect(
                        "mg.save",
                        out.values(op.operands()),
                        text("path", path.plain().orElseThrow()));
            case OpKind.EnterLine _ -> {}
        }
    }

    private void define(Symbol symbol, MlirValue value) {
        out.defer(symbol, () -> value);
    }

    private static String name(SizeOperator operator) {
        return switch (operator) {
            case ADD -> "arith.addi";
            case SUB -> "arith.subi";
            case MUL -> "arith.muli";
            case FLOORDIV -> "arith.floordivsi";
            case MOD -> "mg.size_mod";
            case MAX -> "arith.maxsi";
        };
    }

    private void check(Condition condition, Failure failure) {
        List<Dim> sizes = new ArrayList<>(List.of(condition.left(), condition.right()));
        Iterator<Dim> shown = failure.sizes().iterator();
        String detail = Pattern.compile(String.valueOf(Failure.HOLE))
                .matcher(failure.detail())
                .replaceAll(_ -> {
                    Dim size = shown.next();
                    return size.isStatic() ? size.toString() : "{}";
                });
        failure.sizes().stream().filter(size -> !size.isStatic()).forEach(sizes::add);
        out.effect(
                "mg.check",
                out.sizes(sizes),
                ImmutableMap.of(
                        "relation",
                                new Attribute.Text(condition.relation().name().toLowerCase(Locale.ROOT)),
                        "message", new Attribute.Text(failure.headline()),
                        "detail", new Attribute.Text(detail)));
    }

    private MlirValue holds(Condition condition) {
        MlirValue left = out.size(condition.left());
        MlirValue right = out.size(condition.right());
        return switch (condition.relation()) {
            case EQUAL -> compare("arith.cmpi", "eq", left, right);
            case NOT_EQUAL -> compare("arith.cmpi", "ne", left, right);
            case AT_MOST -> compare("arith.cmpi", "sle", left, right);
            case PRODUCT_FITS ->
                compare(
                        "arith.cmpf",
                        "olt",
                        out.add(
                                "math.absf",
                                out.real(),
                                out.add("arith.mulf", out.real(), out.asNumber(left), out.asNumber(right))),
                        out.constant(new Attribute.Real((double) Dim.MAX_SIZE)));
        };
    }

    private MlirValue compare(String name, String predicate, MlirValue left, MlirValue right) {
        return out.add(name, List.of(left, right), text("predicate", predicate), I1);
    }

    private void print(List<Optional<String>> items) {
        List<MlirValue> shown = out.values(op.operands());
        if (shown.size() < items.size()) {
            List<Attribute> all = Each.map(
                    items, item -> item.<Attribute>map(Attribute.Text::new).orElseGet(Attribute.Unit::new));
            out.effect("mg.print", shown, Map.of("items", new Attribute.Array(all)));
        } else if (out.isUpstream()) {
            Map<String, Attribute> printer = Map.of("callee", new Attribute.Reference(MlirType.Unranked.PRINTER));
            shown.forEach(
                    tensor -> out.effect("func.call", List.of(out.cast(tensor, new MlirType.Unranked())), printer));
        } else {
            out.effect("mg.print", shown, Map.of());
        }
    }

    private static Map<String, Attribute> text(String key, String value) {
        return Map.of(key, new Attribute.Text(value));
    }
}
