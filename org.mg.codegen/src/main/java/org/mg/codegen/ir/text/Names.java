package org.mg.codegen.ir.text;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.loops.Unit;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Symbol;

/** The spelling of one function's values and types. Sizes are values of type index, as in MLIR. */
final class Names {
    private final Map<Object, String> names = new HashMap<>();
    private final Set<String> taken = new HashSet<>();
    private int tensors;

    void parameter(Tensor tensor, int position) {
        names.put(tensor, "%arg" + position);
    }

    String of(Tensor tensor) {
        return names.computeIfAbsent(tensor, _ -> "%" + tensors++);
    }

    String of(Symbol symbol) {
        return names.computeIfAbsent(symbol, _ -> {
            String name = "%" + (symbol.isUnknown() ? "s" : Unit.identifier(symbol.name()));
            return taken.add(name) && !symbol.isUnknown() ? name : name + "." + names.size();
        });
    }

    String of(Dim size) {
        return size.format(this::of);
    }

    String tensors(List<Tensor> list) {
        return join(list, this::of);
    }

    String sizes(List<Dim> list) {
        return join(list, this::of);
    }

    String types(List<Tensor> list) {
        return join(list, Names::type);
    }

    String typed(List<Tensor> list) {
        return list.isEmpty() ? "" : tensors(list) + " : " + types(list);
    }

    static String type(Tensor tensor) {
        return tensor.shape().dims().stream()
                .map(dim -> (dim.isStatic() ? dim.toString() : "?") + "x")
                .collect(joining("", "tensor<", "f64>"));
    }

    /** An indexing map over so many loops. */
    String map(int loops, List<? extends Index> indices) {
        return "affine_map<(" + join(IntStream.range(0, loops).boxed().toList(), loop -> "d" + loop) + ") -> ("
                + join(indices, this::index) + ")>";
    }

    String index(Index index) {
        return switch (index) {
            case Index.Affine fixed when fixed.isFixed() -> of(fixed.offset());
            case Index.Affine(int loop, Dim offset) -> "d" + loop + (offset.is(0) ? "" : " + " + of(offset));
            case Index.Indirect(Access source) -> of(source.tensor()) + "[" + join(source.indices(), this::index) + "]";
        };
    }

    /** MLIR wants a point before an exponent, and has no word for what is not finite. */
    static String number(double value) {
        return Double.isFinite(value)
                ? Double.toString(value).replace('E', 'e')
                : "0x%016X".formatted(Double.doubleToLongBits(value));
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
