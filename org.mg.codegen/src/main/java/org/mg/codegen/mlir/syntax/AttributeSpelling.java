package org.mg.codegen.mlir.syntax;

import static java.util.stream.Collectors.joining;

import com.google.common.primitives.ImmutableDoubleArray;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.mg.dsl.shape.ElementType;

/** The spelling of numbers, strings and other attributes. */
final class AttributeSpelling {
    private static final Pattern BARE_NAME = Pattern.compile("[A-Za-z_][\\w$.]*");

    private AttributeSpelling() {}

    static String of(Attribute attribute) {
        return switch (attribute) {
            case Attribute.Real(double value, ElementType element) -> number(value, element) + " : " + element;
            case Attribute.Whole(long value, MlirType type) -> value + " : " + type;
            case Attribute.Bool(boolean value) -> Boolean.toString(value);
            case Attribute.Text(String value) -> quoted(value);
            case Attribute.Reference(String name) -> "@" + name(name);
            case Attribute.Unit _ -> "unit";
            case Attribute.Array array -> "[" + join(array.items(), AttributeSpelling::item) + "]";
            case Attribute.Integers(List<Long> values) ->
                "array<i64" + (values.isEmpty() ? "" : ": ") + join(values, String::valueOf) + ">";
            case Attribute.Dense dense -> "dense<" + elements(dense) + "> : " + dense.type();
            case Attribute.Dictionary(Map<String, Attribute> entries) -> dictionary(entries);
            case Attribute.Signature(List<MlirType> inputs, List<MlirType> results) ->
                "(" + join(inputs, MlirType::toString) + ") -> " + results(results);
            case Attribute.Opaque(String name, String body) -> name + (body.isEmpty() ? "" : "<" + body + ">");
            case AffineMap map -> map.toString();
        };
    }

    private static String item(Attribute attribute) {
        return attribute instanceof Attribute.Whole(long value, MlirType type) && type == MlirType.Scalar.I64
                ? Long.toString(value)
                : of(attribute);
    }

    static String dictionary(Map<String, Attribute> entries) {
        return entries.entrySet().stream()
                .map(entry -> name(entry.getKey())
                        + (entry.getValue() instanceof Attribute.Unit ? "" : " = " + of(entry.getValue())))
                .collect(joining(", ", "{", "}"));
    }

    static String results(List<MlirType> types) {
        return types.size() == 1 ? types.getFirst().toString() : "(" + join(types, MlirType::toString) + ")";
    }

    private static String elements(Attribute.Dense dense) {
        if (dense.values().isEmpty()) {
            return "";
        }
        return nested(
                dense.values(),
                dense.isSplat() ? List.of() : dense.type().sizes(),
                dense.type().element());
    }

    private static String nested(ImmutableDoubleArray values, List<Long> sizes, ElementType element) {
        if (sizes.isEmpty()) {
            return number(values.get(0), element);
        }
        int length = (int) (values.length() / sizes.getFirst());
        StringBuilder text = new StringBuilder();
        for (int start = 0; start < values.length(); start += length) {
            text.append(start == 0 ? "[" : ", ")
                    .append(nested(values.subArray(start, start + length), sizes.subList(1, sizes.size()), element));
        }
        return text.append(']').toString();
    }

    /** The fewest digits that read back. MLIR wants a point before an exponent, and has no word for what is not finite. */
    static String number(double value, ElementType element) {
        boolean isSingle = element == ElementType.F32;
        if (!Double.isFinite(value)) {
            return isSingle
                    ? "0x%08X".formatted(Float.floatToIntBits((float) value))
                    : "0x%016X".formatted(Double.doubleToLongBits(value));
        }
        String text = isSingle ? digits((float) value) : Double.toString(value);
        int mark = text.indexOf('E');
        if (mark < 0) {
            return text;
        }
        int exponent = Integer.parseInt(text.substring(mark + 1));
        if (exponent < -4 || exponent > 15) {
            return text.substring(0, mark) + String.format(Locale.ROOT, "e%+03d", exponent);
        }
        String plain = new BigDecimal(text).stripTrailingZeros().toPlainString();
        return plain.contains(".") ? plain : plain + ".0";
    }

    /** MLIR reads an f32 by way of an f64, and the fewest digits do not always survive being rounded twice. */
    private static String digits(float value) {
        String fewest = Float.toString(value);
        return (float) Double.parseDouble(fewest) == value ? fewest : Double.toString(value);
    }

    static String name(String name) {
        return BARE_NAME.matcher(name).matches() ? name : quoted(name);
    }

    static String quoted(String text) {
        return text.chars()
                .mapToObj(c -> c == '"' || c == '\\' || c < ' ' ? "\\%02X".formatted(c) : Character.toString(c))
                .collect(joining("", "\"", "\""));
    }

    static <T> String join(List<T> items, Function<T, String> spelling) {
        return items.stream().map(spelling).collect(joining(", "));
    }
}
