package org.mg.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mg.dsl.program.Signature;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Solution;
import org.mg.dsl.shape.Symbol;

/** Reads the {@code --size} flags of {@code mgc bench}. */
final class GivenSizes {
    private GivenSizes() {}

    static Map<Symbol, Dim> bind(Signature def, Map<String, String> given) {
        Map<Symbol, Dim> bindings = new HashMap<>();
        Map<String, Shape> named = new HashMap<>();
        def.sizes().forEach(symbol -> named.put(symbol.name(), Shape.of(Dim.of(symbol))));
        Streams.forEachPair(def.arrangement().argumentPaths().stream(), def.inputs().stream(), named::put);
        named.remove("?");
        List<Shape> declared = new ArrayList<>();
        List<Shape> actuals = new ArrayList<>();
        given.forEach((name, text) -> {
            Shape written = named.get(name);
            if (written == null) {
                throw Exit.usage(def.name() + " has no dimension or parameter called '" + name + "'");
            }
            Shape actual = parse(name, text);
            if (actual.rank() == written.rank()) {
                declared.add(written);
                actuals.add(actual);
            }
            for (int axis = 0; axis < Math.min(written.rank(), actual.rank()); axis++) {
                Dim size = actual.dim(axis);
                written.dim(axis).asSymbol().ifPresent(symbol -> bindings.putIfAbsent(symbol, size));
            }
        });
        for (Solution solution : Solution.find(def.sizes(), declared)) {
            // If no whole number solves it, the nearest is found not to fit.
            Dim multiple = actuals.get(solution.tensor()).dim(solution.axis()).minus(rest(solution, bindings));
            bindings.putIfAbsent(solution.symbol(), Dim.of(Math.max(multiple.value() / solution.factor(), 0)));
        }
        List<Shape> shapes = shapes(def, bindings);
        given.forEach((name, text) -> {
            Shape needed = requireNonNull(named.get(name)).map(dim -> dim.substitute(bindings));
            if (!needed.equals(parse(name, text))) {
                throw Exit.usage("--size " + name + "=" + text + " does not fit " + needed + ", in " + def.name()
                        + shapes.stream().map(Shape::asType).collect(joining(", ", "(", ")")));
            }
        });
        return bindings;
    }

    private static Dim rest(Solution solution, Map<Symbol, Dim> bindings) {
        try {
            return solution.rest().substitute(bindings);
        } catch (ArithmeticException _) {
            throw Exit.usage("these sizes give a dimension that is past the limit of 2^40");
        }
    }

    static List<Shape> shapes(Signature def, Map<Symbol, Dim> bindings) {
        return Streams.zip(def.arrangement().argumentPaths().stream(), def.inputs().stream(), (path, written) -> {
                    written.dims().stream()
                            .flatMap(Dim::symbols)
                            .filter(symbol -> !bindings.containsKey(symbol))
                            .findFirst()
                            .ifPresent(symbol -> {
                                String example = symbol.isUnknown()
                                        ? path + "=" + written.map(dim -> dim.isStatic() ? dim : Dim.of(1024))
                                        : symbol.name() + "=1024";
                                throw Exit.usage(def.name() + " needs a size, such as --size " + example);
                            });
                    return possible(path, written, bindings);
                })
                .toList();
    }

    private static Shape possible(String parameter, Shape written, Map<Symbol, Dim> bindings) {
        try {
            Shape shape = written.map(dim -> dim.substitute(bindings));
            if (shape.staticCount() <= Dim.MAX && shape.dims().stream().allMatch(dim -> dim.value() >= 0)) {
                return shape;
            }
        } catch (ArithmeticException _) {
            // Far past the limit.
        }
        throw Exit.usage("these sizes give '" + parameter + "' a negative dimension, or more than 2^40 elements");
    }

    private static Shape parse(String name, String text) {
        if (!text.matches("\\d{1,12}(x\\d{1,12}){0,7}")) {
            throw Exit.usage(
                    "--size " + name + " takes a size such as 1024 or a shape such as 64x32, not '" + text + "'");
        }
        return Shape.ofSizes(
                Splitter.on('x').splitToStream(text).mapToLong(Long::parseLong).toArray());
    }
}
