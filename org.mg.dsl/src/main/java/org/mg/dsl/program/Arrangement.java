package org.mg.dsl.program;

import com.google.common.collect.Streams;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/**
 * A def's parameters and results as a caller outside the program sees them. Compiled code knows only their tensors.
 *
 * @param types the named types that the def can see
 */
public record Arrangement(List<Named> parameters, List<Form> results, List<Named> types) implements Serializable {
    public Arrangement {
        parameters = List.copyOf(parameters);
        results = List.copyOf(results);
        types = List.copyOf(types);
    }

    public record Named(String name, Form form) implements Serializable {}

    /** Without records. */
    public static Arrangement ofTensors(List<String> names, List<Shape> parameters, List<Shape> results) {
        Function<Shape, Form> form = shape -> new Form.Tensor(shape.rank());
        return new Arrangement(
                Streams.zip(names.stream(), parameters.stream().map(form), Named::new)
                        .toList(),
                Each.map(results, form),
                List.of());
    }

    public boolean hasRecords() {
        return Each.any(Each.concat(Each.map(parameters, Named::form), results), Form.Fields.class::isInstance);
    }

    /** For each tensor of the arguments, such as {@code p.layer.w}. */
    public List<String> argumentPaths() {
        return parameters.stream()
                .flatMap(parameter -> parameter.form.paths(parameter.name).stream())
                .toList();
    }

    /** For each tensor of the results, such as {@code result 1} or {@code result 2.layer.w}. */
    public List<String> resultPaths() {
        return IntStream.range(0, results.size())
                .mapToObj(i -> results.get(i).paths("result " + (i + 1)))
                .flatMap(List::stream)
                .toList();
    }
}
