package org.mg.codegen.backend.host;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.mg.dsl.program.Signature;
import org.mg.dsl.shape.TensorType;
import org.mg.dsl.util.Each;
import org.mg.dsl.util.Resources;

/** The C++ half of a library's header: inline functions around the C ones. */
final class CppApi {
    private CppApi() {}

    static String of(List<Signature> defs, CNames names) {
        Map<String, String> spellings = names.cppFunctions();
        String functions = defs.stream()
                .map(def -> function(def, requireNonNull(spellings.get(def.name())), names))
                .collect(joining("\n"));
        return """
            #if defined(__cplusplus) && __cplusplus >= 201103L && defined(__cpp_exceptions)
            extern "C++" {

            %s
            /* A failed check throws std::invalid_argument. A function is left out if a macro has its name. */
            namespace mg {
            inline namespace %s {

            %s
            }
            }

            }
            #endif
            """.formatted(Resources.text(CppApi.class, "tensors.hpp"), names.namespace(), functions);
    }

    private static String function(Signature def, String name, CNames names) {
        List<String> parameters = Each.map(def.parameters(), parameter -> type(parameter.type()));
        List<String> results = Each.map(def.results(), CppApi::type);
        String inputs = list(
                parameters,
                i -> "mg_detail::In(arg%d, \"%s: argument '%s'\")"
                        .formatted(i + 1, def.name(), def.parameters().get(i).name()));
        String outputs = list(results, i -> "results[" + i + "]");
        String values =
                list(results, i -> "results[" + i + "]." + results.get(i).toLowerCase(Locale.ROOT) + "()");
        boolean several = results.size() > 1;
        return """
            /* %1$s */
            #ifndef %2$s
            inline %3$s %2$s(%4$s) {
                mg_detail::Out results[%5$s];
                mg_detail::check(::%6$s(%7$s), ::%8$s);
                return %9$s;
            }
            #endif
            """.formatted(
                        def,
                        name,
                        several ? "std::tuple<" + String.join(", ", results) + ">" : results.getFirst(),
                        list(parameters, i -> "const " + parameters.get(i) + " &arg" + (i + 1)),
                        results.size(),
                        names.function(def.name()),
                        parameters.isEmpty() ? outputs : inputs + ", " + outputs,
                        names.error(),
                        several ? "std::make_tuple(" + values + ")" : values);
    }

    private static String type(TensorType tensor) {
        return tensor.shape().rank() == 2 ? "Matrix" : "Tensor";
    }

    private static String list(List<String> items, IntFunction<String> text) {
        return IntStream.range(0, items.size()).mapToObj(text).collect(joining(", "));
    }
}
