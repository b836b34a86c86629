package org.mg.codegen.mlir.write;

import static org.mg.codegen.mlir.syntax.MlirType.Scalar.I1;
import static org.mg.codegen.mlir.syntax.MlirType.Scalar.INDEX;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Equalities;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Payload;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.MlirType;
import org.mg.codegen.mlir.syntax.MlirValue;
import org.mg.dsl.program.Complaint;
import org.mg.dsl.program.Parameter;
import org.mg.dsl.program.Printed;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.program.Template;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/** Checks, sizes, params, printing and files. */
record EffectWriter(Emitter out, Op op) {
    void write(OpKind.Effect effect) {
        switch (effect) {
            case OpKind.Check(Condition condition, Failure failure)
            when out.isUpstream() ->
                out.effect("cf.assert", List.of(holds(condition)), text("msg", failure.headline()));
            case OpKind.Check(Condition condition, Failure failure) -> check(condition, failure);
            case OpKind.CheckWhole(Dim low, Dim high, String headline)
            when out.isUpstream() && op.operand(0).rank() == 0 ->
                out.effect(
                        "cf.assert",
                        List.of(isWhole(out.element(out.value(op.operand(0))), low, high)),
                        text("msg", headline));
            case OpKind.CheckWhole(Dim low, Dim high, String headline) ->
                out.effect(
                        "mg.check_whole",
                        List.of(out.value(op.operand(0)), out.size(low), out.size(high)),
                        text("message", headline));
            case OpKind.DefineSize(Symbol result, SizeOperator operator, Dim left, Dim right)
            when operator == SizeOperator.ADD && right.is(0) -> out.defer(result, () -> out.size(left));
            case OpKind.DefineSize(Symbol result, SizeOperator operator, Dim left, Dim right) ->
                define(result, apply(operator, out.size(left), out.size(right)));
            case OpKind.ReadSize(Symbol result) ->
                define(result, out.preset(op.operand(0)).orElseGet(() -> out.asSize(out.value(op.operand(0)))));
            case OpKind.Print(List<Printed> items) -> print(items);
            case OpKind.Assert(Complaint complaint)
            when out.isUpstream() ->
                out.effect(
                        "cf.assert",
                        List.of(out.compareToZero("one", leastMagnitude(op.operand(0)))),
                        text("msg", String.join("...", complaint.headline().texts())));
            case OpKind.Assert(Complaint(Template headline, Template detail)) ->
                out.effect(
                        "mg.assert",
                        out.values(op.operands()),
                        ImmutableMap.of("message", attribute(headline), "detail", attribute(detail)));
            case OpKind.Setting(Parameter parameter) -> out.bind(op.results(), List.of(setting(parameter)));
            case OpKind.Load(List<Symbol> dimensions, String path, Optional<String> member) -> {
                Map<String, Attribute> source = new LinkedHashMap<>(text("path", path));
                member.ifPresent(name -> source.putAll(text("member", name)));
                MlirValue loaded = out.add("mg.load", List.of(), source, out.type(op.result()));
                out.bind(op.results(), List.of(loaded));
                dimensions.forEach(size -> out.defer(size, () -> out.dimension(loaded, dimensions.indexOf(size))));
            }
            case OpKind.Save(Printed value, Template path) ->
                out.effect(
                        "mg.save",
                        out.values(op.operands()),
                        value instanceof Printed.Tensor
                                ? Map.of("path", attribute(path))
                                : ImmutableMap.of("path", attribute(path), "fields", attribute(value)));
            case OpKind.Exact(OpKind.Arithmetic number) -> out.bind(op.results(), List.of(exact(number)));
            case OpKind.EnterLine _ -> {}
        }
    }

    private void define(Symbol symbol, MlirValue value) {
        out.defer(symbol, () -> value);
    }

    private MlirValue apply(SizeOperator operator, MlirValue a, MlirValue b) {
        return operator == SizeOperator.MOD && out.isUpstream()
                ? apply(SizeOperator.SUB, a, apply(SizeOperator.MUL, apply(SizeOperator.FLOORDIV, a, b), b))
                : out.add(name(operator), INDEX, a, b);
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
            case EQUAL -> out.compare("eq", left, right);
            case NOT_EQUAL -> out.compare("ne", left, right);
            case AT_MOST -> out.compare("sle", left, right);
            case PRODUCT_FITS ->
                out.compare(
                        "olt",
                        out.add(
                                "math.absf",
                                out.real(),
                                out.add("arith.mulf", out.real(), out.asNumber(left), out.asNumber(right))),
                        out.number((double) Dim.MAX_SIZE));
        };
    }

    private MlirValue isWhole(MlirValue number, Dim low, Dim high) {
        return Stream.of(
                        out.compare("oeq", number, out.add("math.floor", out.real(), number)),
                        out.compare("oge", number, out.asNumber(out.size(low))),
                        out.compare("olt", number, out.asNumber(out.size(high))),
                        out.compare("olt", out.add("math.absf", out.real(), number), out.number((double)
                                out.precision().wholeLimit())))
                .reduce((a, b) -> out.add("arith.andi", I1, a, b))
                .orElseThrow();
    }

    /** With rank 0. It is 0 or NaN if any element is. */
    private MlirValue leastMagnitude(Tensor tensor) {
        if (tensor.rank() == 0) {
            return out.value(tensor);
        }
        Payload.Builder<Generic.Source> payload = new Payload.Builder<>();
        int element = payload.leaf(new Generic.Read(
                Access.of(tensor, Index.Affine.along(tensor.shape().axes()))));
        int result = payload.apply(
                ScalarFunction.MINIMUM, payload.accumulator(), payload.apply(ScalarFunction.ABS, element));
        Tensor least = new Tensor(Shape.SCALAR);
        Generic generic = new Generic(
                tensor.shape().dims(),
                0,
                payload.build(result),
                Access.of(least, List.of()),
                new Generic.Filled(1),
                op.span());
        new GenericWriter(out, new Equalities(), generic).write();
        return out.value(least);
    }

    /** Upstream has no way to set it, so there it keeps its default. */
    private MlirValue setting(Parameter parameter) {
        if (out.isUpstream()) {
            return out.preset(op.result(), Parameter.number(parameter.preset()));
        }
        Map<String, Attribute> attributes = new LinkedHashMap<>(text("name", parameter.name()));
        attributes.putAll(text("kind", parameter.kind().name().toLowerCase(Locale.ROOT)));
        attributes.putAll(text("default", parameter.preset()));
        if (!parameter.comment().isEmpty()) {
            attributes.putAll(text("comment", parameter.comment()));
        }
        return out.add("mg.param", List.of(), attributes, out.type(op.result()));
    }

    /** Upstream shows it as any other tensor. */
    private MlirValue exact(OpKind.Arithmetic number) {
        MlirType type = out.type(op.result());
        if (number instanceof OpKind.Fill(double value)) {
            return out.isUpstream()
                    ? out.splat(value, Shape.SCALAR)
                    : out.add("mg.exact", List.of(), Map.of("value", new Attribute.Real(value, ElementType.F64)), type);
        }
        MlirValue size = out.size(((OpKind.FromSize) number).size());
        return out.isUpstream()
                ? out.add("linalg.fill", type, out.asNumber(size), out.empty(Shape.SCALAR))
                : out.add("mg.exact", type, size);
    }

    private static Attribute attribute(Printed item) {
        return switch (item) {
            case Printed.Tensor _ -> new Attribute.Unit();
            case Printed.Text(Template text) -> attribute(text);
            case Printed.Picture kind -> new Attribute.Reference(kind.keyword());
            case Printed.Probe _ -> new Attribute.Reference("probe");
            case Printed.Bytes _ -> new Attribute.Reference("bytes");
            case Printed.Labels(var levels) ->
                new Attribute.Array(
                        Each.concat(List.of(new Attribute.Reference("levels")), Each.map(levels, Attribute.Text::new)));
            case Printed.Fields(var fields) ->
                new Attribute.Dictionary(new LinkedHashMap<>(Maps.transformValues(fields, EffectWriter::attribute)));
        };
    }

    /** A string, or with holes a list in which texts and formats take turns. */
    private static Attribute attribute(Template template) {
        List<Attribute> parts =
                new ArrayList<>(List.of(new Attribute.Text(template.texts().getFirst())));
        for (int hole = 0; hole < template.holes(); hole++) {
            parts.add(new Attribute.Text(template.formats().get(hole)));
            parts.add(new Attribute.Text(template.texts().get(hole + 1)));
        }
        return template.holes() == 0 ? parts.getFirst() : new Attribute.Array(parts);
    }

    private void print(List<Printed> items) {
        List<MlirValue> shown = out.values(op.operands());
        if (!items.stream().allMatch(Printed.Tensor.class::isInstance)) {
            out.effect(
                    "mg.print", shown, Map.of("items", new Attribute.Array(Each.map(items, EffectWriter::attribute))));
        } else if (out.isUpstream()) {
            MlirType.Unranked printed = new MlirType.Unranked(out.precision());
            Map<String, Attribute> printer = Map.of("callee", new Attribute.Reference(printed.printer()));
            shown.forEach(tensor -> out.effect("func.call", List.of(out.cast(tensor, printed)), printer));
        } else {
            out.effect("mg.print", shown, Map.of());
        }
    }

    private static Map<String, Attribute> text(String key, String value) {
        return Map.of(key, new Attribute.Text(value));
    }
}
