package org.mg.dsl.ide;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.mg.dsl.program.Fact;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Shape;

/** The arithmetic of a product as it is written, and the bytes of its operands and its result. */
final class ProductCost {
    private static final List<String> PREFIXES = List.of("", "k", "M", "G", "T", "P", "E");

    private ProductCost() {}

    static Optional<String> describe(Fact.Product product, ElementType element) {
        boolean sums = product.loops().size() > product.result().rank();
        try {
            Dim flops = new Shape(product.loops())
                    .count()
                    .times(Dim.of(product.operands().size() - (sums ? 0 : 1)));
            Dim bytes = product.operands().stream()
                    .map(Shape::count)
                    .reduce(product.result().count(), Dim::plus)
                    .times(Dim.of(element.bytes()));
            if (!flops.isStatic() || !bytes.isStatic()) {
                return Optional.of("`" + flops + "` FLOPs, `" + bytes + "` bytes");
            }
            return Optional.of(amount(flops.value(), "FLOPs", "FLOP") + ", " + amount(bytes.value(), "bytes", "B")
                    + String.format(
                            Locale.ROOT,
                            ", %.3g FLOPs per byte",
                            (double) flops.value() / (double) Math.max(1, bytes.value())));
        } catch (ArithmeticException _) {
            return Optional.empty();
        }
    }

    private static String amount(long count, String noun, String unit) {
        int thousands = (Long.toString(count).length() - 1) / 3;
        String exact = String.format(Locale.ROOT, "%,d %s", count, noun);
        return thousands < 2
                ? exact
                : String.format(
                        Locale.ROOT,
                        "%s (%.1f %s%s)",
                        exact,
                        (double) count / Math.pow(1000, thousands),
                        PREFIXES.get(thousands),
                        unit);
    }
}
