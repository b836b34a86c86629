package org.mg.codegen.mlir.syntax;

import com.google.common.primitives.ImmutableDoubleArray;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.util.Each;

/** An MLIR attribute: a constant that is written on an operation, such as a number, a string or an affine map. */
public sealed interface Attribute
        permits AffineMap,
                Attribute.Real,
                Attribute.Whole,
                Attribute.Bool,
                Attribute.Text,
                Attribute.Reference,
                Attribute.Unit,
                Attribute.Array,
                Attribute.Integers,
                Attribute.Dense,
                Attribute.Dictionary,
                Attribute.Signature,
                Attribute.Opaque {

    record Real(double value, ElementType element) implements Attribute {
        public Real {
            value = element.round(value);
        }
    }

    record Whole(long value, MlirType type) implements Attribute {
        public Whole(long value) {
            this(value, MlirType.Scalar.I64);
        }
    }

    record Bool(boolean value) implements Attribute {}

    record Text(String value) implements Attribute {}

    /** {@code @name} */
    record Reference(String name) implements Attribute {}

    record Unit() implements Attribute {}

    record Array(List<? extends Attribute> items) implements Attribute {}

    /** {@code array<i64: 1, 0>} */
    record Integers(List<Long> values) implements Attribute {
        /** In a list of sizes, stands for the next operand. */
        public static final long OPERAND = Long.MIN_VALUE;

        public static Integers of(List<Integer> values) {
            return new Integers(Each.map(values, Integer::longValue));
        }
    }

    /** A splat has one value, which stands for every element. */
    record Dense(ImmutableDoubleArray values, boolean isSplat, MlirType.Ranked type) implements Attribute {}

    record Dictionary(Map<String, Attribute> entries) implements Attribute {}

    record Signature(List<MlirType> inputs, List<MlirType> results) implements Attribute {
        @Override
        public String toString() {
            return AttributeSpelling.of(this);
        }
    }

    /** {@code #dialect.name<body>}, of which we need no more than the text. */
    record Opaque(String name, String body) implements Attribute {}

    /** The type of the constant that has this value, if one can. */
    default Optional<MlirType> constantType() {
        return Optional.ofNullable(
                switch (this) {
                    case Real real -> MlirType.Scalar.of(real.element);
                    case Whole whole -> whole.type;
                    case Bool _ -> MlirType.Scalar.I1;
                    case Dense dense -> dense.type;
                    default -> null;
                });
    }

    static String describe(Class<? extends Attribute> kind) {
        return Map.<Class<?>, String>of(
                        Real.class, "a number such as 2.0 : f64",
                        Whole.class, "a whole number such as 1 : i64",
                        Bool.class, "true or false",
                        Text.class, "a string",
                        Array.class, "a list in [...]",
                        Integers.class, "a list such as array<i64: 1, 0>",
                        Dense.class, "a dense<...>",
                        AffineMap.class, "an affine_map<...>")
                .getOrDefault(kind, "as upstream MLIR writes it");
    }
}
