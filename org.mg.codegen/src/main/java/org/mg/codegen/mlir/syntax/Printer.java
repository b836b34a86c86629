package org.mg.codegen.mlir.syntax;

import static java.util.stream.Collectors.joining;
import static org.mg.codegen.mlir.syntax.AttributeSpelling.join;

import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.mg.codegen.listing.Listing;
import org.mg.dsl.source.Span;

/** Prints verified operations, each in its {@link OpSyntax}, and numbers their values. */
public final class Printer {
    private final Listing.Builder out = new Listing.Builder();
    private final boolean keepsLocations;
    private final Map<MlirValue, String> names = new HashMap<>();
    private int results;
    private int arguments;

    private Printer(boolean keepsLocations) {
        this.keepsLocations = keepsLocations;
    }

    public static Listing print(List<MlirOp> functions, List<String> locationAliases, boolean keepsLocations) {
        Printer printer = new Printer(keepsLocations);
        if (keepsLocations) {
            locationAliases.forEach(printer.out::line);
        }
        for (MlirOp function : functions) {
            if (printer.out.lines() > 0) {
                printer.out.line("");
            }
            printer.results = 0;
            printer.arguments = 0;
            printer.operation("", function);
        }
        return printer.out.build();
    }

    private void operation(String indent, MlirOp op) {
        int start = out.lines();
        OpSyntax form = OpSyntax.of(op.name()).orElseThrow();
        op.results().forEach(result -> names.put(result, "%" + results++));
        op.regions().forEach(region -> nameArguments(op, form, region.arguments()));
        String head = indent + (op.results().isEmpty() ? "" : names(op.results()) + " = ") + op.name() + head(op, form);
        String location = keepsLocations ? " " + op.location().orElseGet(() -> location(op.span())) : "";
        if (op.region().isEmpty()) {
            out.line(head + location);
        } else {
            (head.replace("\n", "\n" + indent) + " {").lines().forEach(out::line);
            region(indent, op.regions().getFirst(), form == OpSyntax.GENERIC);
            if (op.regions().size() > 1) {
                out.line(indent + (form == OpSyntax.IF ? "} else {" : "} do {"));
                region(
                        indent,
                        op.regions().getLast(),
                        !op.regions().getLast().arguments().isEmpty());
            }
            out.line(indent + "}" + tail(op, form) + location);
        }
        out.link(List.of(op.span()), start);
    }

    private void region(String indent, MlirRegion region, boolean hasLabel) {
        if (hasLabel) {
            out.line(indent + "^bb0(" + join(region.arguments(), this::declared) + "):");
        }
        region.operations().forEach(inner -> operation(indent + "  ", inner));
    }

    /** What follows the last region. */
    private static String tail(MlirOp op, OpSyntax form) {
        return switch (form) {
            case GENERIC -> arrow(op);
            case FOR, IF -> attributes(op);
            case WHILE -> op.attributes().isEmpty() ? "" : " attributes" + attributes(op);
            default -> "";
        };
    }

    private void nameArguments(MlirOp op, OpSyntax form, List<MlirValue> values) {
        int inputs = op.data().size() - op.results().size();
        for (int i = 0; i < values.size(); i++) {
            String element = i < inputs ? "%in" + i : i == inputs ? "%out" : "%out" + (i - inputs);
            names.put(
                    values.get(i), form == OpSyntax.GENERIC || form == OpSyntax.AXES ? element : "%arg" + arguments++);
        }
    }

    private static String location(Span span) {
        return "loc(" + AttributeSpelling.quoted(span.file().name()) + ":" + span.line() + ":"
                + (span.file().columnOf(span.start()) + 1) + ")";
    }

    /** What stands between the name and the region. */
    private String head(MlirOp op, OpSyntax form) {
        List<MlirValue> operands = op.operands();
        return switch (form) {
            case FUNCTION -> function(op);
            case CALL ->
                " " + literal(op, "callee") + "(" + names(operands) + ")" + attributes(op, "callee") + " : "
                        + signature(op);
            case PLAIN ->
                operands.isEmpty()
                        ? attributes(op) + (op.results().isEmpty() ? "" : " : " + types(op.results()))
                        : " " + names(operands) + attributes(op) + " : " + types(operands) + arrow(op);
            case CONVERSION ->
                " " + names(operands) + attributes(op) + " : " + types(operands) + " to " + types(op.results());
            case UNIFORM ->
                " " + names(operands) + flags(op) + attributes(op, "fastmath", "overflowFlags") + " : "
                        + operands.getLast().type();
            case COMPARISON ->
                " " + op.text("predicate") + ", " + names(operands) + flags(op)
                        + attributes(op, "predicate", "fastmath") + " : "
                        + operands.getLast().type();
            case CONSTANT -> attributes(op, "value") + " " + literal(op, "value");
            case EMPTY -> "(" + names(operands) + ")" + attributes(op) + " : " + types(op.results());
            case DIM ->
                attributes(op) + " " + names(operands) + " : " + op.operand(0).type();
            case EXTRACT ->
                " " + names(op.data()) + "[" + names(op.sizes()) + "]" + attributes(op) + " : " + types(op.data());
            case REGROUPING -> regrouping(op);
            case SLICE -> slice(op);
            case ASSERT -> " " + names(operands) + ", " + literal(op, "msg") + attributes(op, "msg");
            case LOOP_INDEX ->
                " " + op.attribute("dim", Attribute.Whole.class).value() + attributes(op, "dim") + " : index";
            case FOR -> loop(op);
            case IF -> " " + names(operands) + (op.results().isEmpty() ? "" : " -> (" + types(op.results()) + ")");
            case WHILE -> (operands.isEmpty() ? "" : " " + carried(op, 0, 0)) + " : " + signature(op);
            case CONDITION -> {
                List<MlirValue> passed = operands.subList(1, operands.size());
                yield "(" + names.get(op.operand(0)) + ")" + attributes(op)
                        + (passed.isEmpty() ? "" : " " + names(passed) + " : " + types(passed));
            }
            case KERNEL -> attributes(op) + arrow(op);
            case GENERIC -> attributes(op) + "\n   " + insAndOuts(op);
            case NAMED ->
                (op.has("indexing_maps") ? " indexing_maps = " + literal(op, "indexing_maps") : "")
                        + attributes(op, "indexing_maps")
                        + insAndOuts(op)
                        + arrow(op);
            case AXES ->
                insAndOuts(op)
                        + axes(op, "permutation")
                        + axes(op, "dimensions")
                        + attributes(op, "permutation", "dimensions")
                        + op.region()
                                .map(region -> " (" + join(region.arguments(), this::declared) + ")")
                                .orElse("");
        };
    }

    private String function(MlirOp op) {
        Attribute.Signature type = op.attribute("function_type", Attribute.Signature.class);
        String parameters = IntStream.range(0, type.inputs().size())
                .mapToObj(i -> op.region()
                        .map(body -> declared(body.arguments().get(i), ofParameter(op, i)))
                        .orElseGet(() -> type.inputs().get(i) + ofParameter(op, i)))
                .collect(joining(", "));
        String more = attributes(op, "sym_name", "sym_visibility", "function_type", "arg_attrs");
        return (op.has("sym_visibility") ? " " + op.text("sym_visibility") : "") + " @"
                + AttributeSpelling.name(op.text("sym_name")) + "(" + parameters + ")"
                + (type.results().isEmpty() ? "" : " -> " + AttributeSpelling.results(type.results()))
                + (more.isEmpty() ? "" : " attributes" + more);
    }

    private static String ofParameter(MlirOp function, int position) {
        return function.attributes().get("arg_attrs") instanceof Attribute.Array all
                        && position < all.items().size()
                        && all.items().get(position) instanceof Attribute.Dictionary own
                        && !own.entries().isEmpty()
                ? " " + AttributeSpelling.of(own)
                : "";
    }

    private String loop(MlirOp op) {
        List<MlirValue> inside = op.region().orElseThrow().arguments();
        String carried = " iter_args" + carried(op, 1, 3) + " -> (" + types(op.results()) + ")";
        MlirType counter = inside.getFirst().type();
        return " " + names.get(inside.getFirst()) + " = " + names.get(op.operand(0)) + " to " + names.get(op.operand(1))
                + " step " + names.get(op.operand(2)) + (op.results().isEmpty() ? "" : carried)
                + (counter == MlirType.Scalar.INDEX ? "" : " : " + counter);
    }

    /** {@code (%a = %first)}, for the arguments and the operands from these on. */
    private String carried(MlirOp op, int firstArgument, int firstOperand) {
        List<MlirValue> inside = op.regions().getFirst().arguments();
        return IntStream.range(0, inside.size() - firstArgument)
                .mapToObj(
                        i -> names.get(inside.get(firstArgument + i)) + " = " + names.get(op.operand(firstOperand + i)))
                .collect(joining(", ", "(", ")"));
    }

    private static String signature(MlirOp op) {
        return AttributeSpelling.of(
                new Attribute.Signature(MlirValue.types(op.operands()), MlirValue.types(op.results())));
    }

    private String regrouping(MlirOp op) {
        String shape = op.has("static_output_shape")
                ? " output_shape " + mixed(op, "static_output_shape", op.sizes().iterator())
                : "";
        return " " + names(op.data()) + " " + literal(op, "reassociation") + shape
                + attributes(op, "reassociation", "static_output_shape") + " : " + types(op.data()) + " into "
                + types(op.results());
    }

    private String slice(MlirOp op) {
        Iterator<MlirValue> sizes = op.sizes().iterator();
        boolean inserts = op.data().size() > 1;
        return " " + names.get(op.operand(0)) + (inserts ? " into " + names.get(op.operand(1)) : "")
                + mixed(op, "static_offsets", sizes) + " " + mixed(op, "static_sizes", sizes) + " "
                + mixed(op, "static_strides", sizes)
                + attributes(op, "static_offsets", "static_sizes", "static_strides") + " : "
                + op.operand(0).type() + (inserts ? " into " : " to ") + types(op.results());
    }

    private String mixed(MlirOp op, String key, Iterator<MlirValue> operands) {
        return op.attribute(key, Attribute.Integers.class).values().stream()
                .map(value -> value == Attribute.Integers.OPERAND ? names.get(operands.next()) : value.toString())
                .collect(joining(", ", "[", "]"));
    }

    private String insAndOuts(MlirOp op) {
        List<MlirValue> data = op.data();
        int inputs = data.size() - op.results().size();
        return typed("ins", data.subList(0, inputs))
                + typed("outs", data.subList(inputs, data.size()))
                + (op.sizes().isEmpty() ? "" : " sizes(" + names(op.sizes()) + ")");
    }

    private String typed(String keyword, List<MlirValue> values) {
        return values.isEmpty() ? "" : " " + keyword + "(" + names(values) + " : " + types(values) + ")";
    }

    private static String axes(MlirOp op, String key) {
        return op.attributes().get(key) instanceof Attribute.Integers(List<Long> axes) ? " " + key + " = " + axes : "";
    }

    private static String flags(MlirOp op) {
        return op.attributes().get("fastmath") instanceof Attribute.Opaque flags
                        && !flags.body().equals("none")
                ? " fastmath<" + flags.body() + ">"
                : "";
    }

    private static String literal(MlirOp op, String key) {
        return AttributeSpelling.of(op.attribute(key, Attribute.class));
    }

    private static String attributes(MlirOp op, String... spelledOut) {
        Map<String, Attribute> rest = new LinkedHashMap<>(op.attributes());
        List.of(spelledOut).forEach(rest::remove);
        return rest.isEmpty() ? "" : " " + AttributeSpelling.dictionary(rest);
    }

    private static String arrow(MlirOp op) {
        return op.results().isEmpty() ? "" : " -> " + AttributeSpelling.results(MlirValue.types(op.results()));
    }

    private String declared(MlirValue value) {
        return declared(value, "");
    }

    private String declared(MlirValue value, String attributes) {
        return names.get(value) + ": " + value.type() + attributes
                + value.location().filter(_ -> keepsLocations).map(" "::concat).orElse("");
    }

    private String names(List<MlirValue> values) {
        return join(values, value -> String.valueOf(names.get(value)));
    }

    private static String types(List<MlirValue> values) {
        return join(values, value -> value.type().toString());
    }
}
