package org.mg.codegen.mlir.syntax;

import com.google.common.primitives.ImmutableDoubleArray;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.mg.dsl.source.Problem;

/** Reads numbers, alone and as the data of {@code dense<...>}. */
record NumberParser(Cursor in, TypeParser types) {
    static final Pattern NUMBER = Pattern.compile("0x\\p{XDigit}++|-?\\d++(\\.\\d*+)?([eE][-+]?\\d++)?");

    private static final Pattern BYTES = Pattern.compile("0x\\p{XDigit}*+");

    /** With its type, if that follows. */
    Attribute number() {
        int start = in.position();
        String digits = in.expect(NUMBER, "a number");
        MlirType type = in.accept(":") ? types.type() : isWhole(digits) ? MlirType.Scalar.I64 : MlirType.Scalar.F64;
        if (type == MlirType.Scalar.F64) {
            return new Attribute.Real(real(start, digits));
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
    private double real(int start, String digits) {
        if (digits.startsWith("0x") && digits.length() <= 18) {
            return Double.longBitsToDouble(HexFormat.fromHexDigitsToLong(digits.substring(2)));
        } else if (isWhole(digits)) {
            throw in.error(start, "an f64 needs a point, as in 1.0, or its 64 bits in hexadecimal");
        }
        return Double.parseDouble(digits);
    }

    /** What follows {@code dense}. */
    Attribute.Dense dense(int start) {
        in.expect("<");
        ImmutableDoubleArray.Builder data = ImmutableDoubleArray.builder();
        boolean isFlat = in.sees("\"") || in.sees(">");
        if (in.sees("\"")) {
            bytes(data);
        }
        List<Long> sizes = isFlat ? List.of() : elements(data);
        in.expect(">");
        in.expect(":");
        if (!(types.type() instanceof MlirType.Ranked type && type.isStatic())) {
            throw misfit(start, "a constant needs a ranked tensor type with static sizes");
        }
        ImmutableDoubleArray values = data.build();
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
    private List<Long> elements(ImmutableDoubleArray.Builder data) {
        int start = in.position();
        if (!in.sees("[")) {
            data.add(real(start, in.expect(NUMBER, "a number")));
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
    private void bytes(ImmutableDoubleArray.Builder data) {
        int start = in.position();
        String digits = in.string();
        if (!BYTES.matcher(digits).matches() || digits.length() % 16 != 2) {
            throw in.error(start, "the data must be \"0x\" and 16 hexadecimal digits for each element");
        }
        ByteBuffer memory =
                ByteBuffer.wrap(HexFormat.of().parseHex(digits.substring(2))).order(ByteOrder.LITTLE_ENDIAN);
        while (memory.hasRemaining()) {
            data.add(memory.getDouble());
        }
    }
}
