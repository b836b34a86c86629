package org.mg.dsl.check.builtins;

import java.util.Optional;

/** What to write for functions that NumPy has and we lack. */
public final class NumpyNames {
    private NumpyNames() {}

    public static Optional<String> insteadOf(String function) {
        return Optional.ofNullable(
                switch (function) {
                    case "len", "shape" -> "dim(a, axis)";
                    case "dot", "matmul" -> "a @ b for matrices, and sum(a * b) for vectors";
                    case "array", "tensor" -> "a literal, such as [a, b]";
                    case "concatenate", "cat", "hstack", "vstack" -> "concat(a, b, axis)";
                    case "vmap" -> "map(f, a)";
                    case "ndim" -> "rank(a)";
                    case "allclose", "isclose" -> "close(a, b)";
                    case "pow", "power", "square" -> "a ** b";
                    case "clip", "clamp" -> "minimum(maximum(a, low), high)";
                    case "rand", "randn", "random" -> "uniform(seed, dims...) or normal(seed, dims...)";
                    default -> null;
                });
    }
}
