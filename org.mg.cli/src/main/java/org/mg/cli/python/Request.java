package org.mg.cli.python;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.program.Value;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.wrap.Snapshot;
import org.mg.dsl.wrap.Wrapper;

/**
 * What the Python package asks, as JSON. {@code _compiler.py} is the other side.
 *
 * @param main the absolute path of the file that it is about
 */
public record Request(
        Task task,
        String main,
        Map<String, Snapshot.File> files,
        @Nullable Call call) {
    public enum Task {
        /** List the file's defs. */
        DESCRIBE,
        /** Run its top level. */
        RUN,
        /** Find the results of a call with exactly these shapes. */
        CHECK,
        /** Build a library for a call, which for a typed def takes any shapes that its types do. */
        BUILD
    }

    /** @param derivatives each of the one before */
    record Call(String def, ElementType precision, List<Argument> arguments, List<Derivation> derivatives) {}

    /** Has one of the four. A whole number becomes a tensor if the def can do with one, so that one library serves all values. */
    record Argument(
            @Nullable List<Long> shape,
            @Nullable Map<String, Argument> fields,
            @Nullable Long whole,
            @Nullable String written) {
        String type() {
            if (fields != null) {
                return fields.entrySet().stream()
                        .map(field -> Value.Fields.spelled(field.getKey()) + ": "
                                + field.getValue().type())
                        .collect(joining(", ", "{", "}"));
            }
            // A written dimension cannot be 0.
            return requireNonNullElse(shape, List.<Long>of()).stream()
                    .map(size -> size == 0 ? "?" : size.toString())
                    .collect(joining("x", "tensor[", "]"));
        }
    }

    record Derivation(Wrapper.Derivative kind, List<String> by, String vector) {}

    public static Request read(InputStream in) {
        return new Gson().fromJson(new InputStreamReader(in, UTF_8), Request.class);
    }
}
