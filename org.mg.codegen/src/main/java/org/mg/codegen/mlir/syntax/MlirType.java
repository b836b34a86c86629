package org.mg.codegen.mlir.syntax;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/** The types of MLIR that we take. Each prints as it is written. */
public sealed interface MlirType {
    enum Scalar implements MlirType {
        F64,
        INDEX,
        I1,
        I32,
        I64;

        public static Scalar of(ElementType element) {
            return switch (element) {
                case F64, F32 -> F64;
            };
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    record Ranked(ElementType element, List<Long> sizes) implements MlirType {
        public static final long UNKNOWN = -1;

        public static Ranked of(ElementType element, Shape shape) {
            return new Ranked(element, Each.map(shape.dims(), dim -> dim.isStatic() ? dim.value() : UNKNOWN));
        }

        public int rank() {
            return sizes.size();
        }

        public boolean isUnknown(int axis) {
            return sizes.get(axis) == UNKNOWN;
        }

        /** Whether one tensor can have both types. */
        public boolean mayEqual(Ranked other) {
            return rank() == other.rank()
                    && IntStream.range(0, rank())
                            .allMatch(axis -> isUnknown(axis)
                                    || other.isUnknown(axis)
                                    || sizes.get(axis).equals(other.sizes.get(axis)));
        }

        public boolean isStatic() {
            return !sizes.contains(UNKNOWN);
        }

        @Override
        public String toString() {
            return sizes.stream()
                    .map(size -> size == UNKNOWN ? "?x" : size + "x")
                    .collect(joining("", "tensor<", Scalar.of(element) + ">"));
        }
    }

    /** Only as the argument of upstream's printing function. */
    record Unranked() implements MlirType {
        public static final String PRINTER = "printMemrefF64";
        public static final Attribute.Signature PRINTER_TYPE =
                new Attribute.Signature(List.of(new Unranked()), List.of());

        @Override
        public String toString() {
            return "tensor<*xf64>";
        }
    }
}
