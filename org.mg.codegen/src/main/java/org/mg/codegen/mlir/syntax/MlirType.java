package org.mg.codegen.mlir.syntax;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/** The types of MLIR that we take. Each prints as it is written. */
public sealed interface MlirType {
    enum Scalar implements MlirType {
        F64,
        F32,
        INDEX,
        I1,
        I32,
        I64;

        public static Scalar of(ElementType element) {
            return switch (element) {
                case F64 -> F64;
                case F32 -> F32;
            };
        }

        /** Nothing for an integer. */
        public Optional<ElementType> precision() {
            return ElementType.named(toString());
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
    record Unranked(ElementType element) implements MlirType {
        public String printer() {
            return "printMemref" + element.name();
        }

        public Attribute.Signature printerType() {
            return new Attribute.Signature(List.of(this), List.of());
        }

        @Override
        public String toString() {
            return "tensor<*x" + element + ">";
        }
    }
}
