package org.mg.codegen.mlir.syntax;

import com.google.common.primitives.ImmutableDoubleArray;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;

/** Reads numbers, alone and as the data of {@code dense<...>}. */
record NumberParser(Cursor in, TypeParser types) {
    static final Pattern NUMBER = Pattern.compile("0x\\p{XDigit}++|-?\\d++(\\.\\d*+)?([eE][-+]?\\d++)?");

    private static final Pattern BYTES = Pattern.compile("0x\\p{XDigit}*+");

    /** With its type, if that follows. */
    Attribute number() {
        int start = in.position();
        String digits = in.expect(NUMBER, "a number");
        Span written = in.since(start);
        MlirType type =
                in.accept(":") ? types.ofAnyPrecision() : isWhole(digits) ? MlirType.Scalar.I64 : MlirType.Scalar.F64;
        if (type instanceof MlirType.Scalar scalar && scalar.precision().isPresent()) {
            ElementType element = scalar.precision().orElseThrow();
            return new Attribute.Real(real(written, element), element);
        } else if (!isWhole(digits) || !(type instanceof MlirType.Scalar)) {
            throw in.error(start, "this number cannot have the type " + type);
        }
        long whole = in.whole(start, digits);
        // Only the type's bits count: -1 is true, and 4294967295 is the i32 -1.
        return new Attribute.Whole(
                type == MlirType.Scalar.I1 ? whole & 1 : type == MlirType.Scalar.I32 ? (int) whole : whole, type);
    }

    private static boolean isWhole(String digits) {
        return digits.startsWith("0x") || digits.chars().allMatch(c -> c == '-' || Character.isDigit(c));
    }

    /** In hexadecimal, it gives the bits. */
    private static double real(Span written, ElementType element) {
        String digits = written.text();
        if (digits.startsWith("0x") && digits.length() <= 2 + 2 * element.bytes()) {
            long bits = HexFormat.fromHexDigitsToLong(digits.substring(2));
            return element == ElementType.F32 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
        } else if (isWhole(digits)) {
            throw new MlirException(
                    Problem.SYNTAX,
                    written,
                    "an %s needs a point, as in 1.0, or its %s bits in hexadecimal"
                            .formatted(element, Byte.SIZE * element.bytes()));
        }
        return Double.parseDouble(digits);
    }

    /** What follows {@code dense}. */
    Attribute.Dense dense(int start) {
        in.expect("<");
        Data data = new Data();
        boolean isFlat = in.sees("\"") || in.sees(">");
        int first = in.position();
        Optional<String> memory = in.sees("\"") ? Optional.of(in.string()) : Optional.empty();
        Span string = in.since(first);
        List<Long> sizes = isFlat ? List.of() : elements(data);
        in.expect(">");
        in.expect(":");
        if (!(types.type() instanceof MlirType.Ranked type && type.isStatic())) {
            throw misfit(start, "a constant needs a ranked tensor type with static sizes");
        }
        ImmutableDoubleArray values =
                memory.map(digits -> bytes(digits, string, type.element())).orElseGet(() -> data.as(type.element()));
        long count = type.sizes().stream().reduce(1L, Math::multiplyExact);
        boolean isSplat = sizes.isEmpty() && values.length() == 1;
        if (!isSplat && !(isFlat ? values.length() == count : sizes.equals(type.sizes()))) {
            String has = isFlat
                    ? values.length() + " elements"
                    : sizes.stream().map(String::valueOf).collect(Collectors.joining("x", "shape ", ""));
            throw misfit(start, "the constant's data has " + has + ", which does not fit its type " + type);
        }
        return new Attribute.Dense(values, isSplat, type);
    }

    private MlirException misfit(int start, String message) {
        return new MlirException(Problem.INVALID_OPERATION, in.since(start), message);
    }

    /** Gives the shape of what it has read. */
    private List<Long> elements(Data data) {
        int start = in.position();
        if (!in.sees("[")) {
            data.add(in.expect(NUMBER, "a number"), in.since(start));
            return List.of();
        }
        List<List<Long>> rows = in.list("[", () -> elements(data), "]");
        if (!rows.stream().allMatch(row -> row.equals(rows.getFirst()))) {
            throw new MlirException(
                    Problem.RAGGED_LITERAL, in.since(start), "the constant's rows have different shapes");
        }
        List<Long> sizes = new ArrayList<>(rows.isEmpty() ? List.of() : rows.getFirst());
        sizes.addFirst((long) rows.size());
        return sizes;
    }

    /** Upstream prints a large constant as its memory. */
    private static ImmutableDoubleArray bytes(String digits, Span span, ElementType element) {
        int width = 2 * element.bytes();
        if (!BYTES.matcher(digits).matches() || digits.length() % width != 2) {
            throw new MlirException(
                    Problem.SYNTAX,
                    span,
                    "the data must be \"0x\" and " + width + " hexadecimal digits for each element");
        }
        ByteBuffer memory =
                ByteBuffer.wrap(HexFormat.of().parseHex(digits.substring(2))).order(ByteOrder.LITTLE_ENDIAN);
        return ImmutableDoubleArray.copyOf(
                DoubleStream.generate(element == ElementType.F32 ? memory::getFloat : memory::getDouble)
                        .limit(digits.length() / width));
    }

    /** A constant's elements. Those that are written as bits must wait for its type, which comes last. */
    private static final class Data {
        private final ImmutableDoubleArray.Builder values = ImmutableDoubleArray.builder();
        private final Map<Integer, Span> waiting = new LinkedHashMap<>();
        private int count;

        void add(String digits, Span span) {
            if (isWhole(digits)) {
                waiting.put(count, span);
            }
            values.add(isWhole(digits) ? 0 : Double.parseDouble(digits));
            count++;
        }

        ImmutableDoubleArray as(ElementType element) {
            double[] all = values.build().stream().map(element::round).toArray();
            waiting.forEach((position, span) -> all[position] = real(span, element));
            return ImmutableDoubleArray.copyOf(all);
        }
    }
}
