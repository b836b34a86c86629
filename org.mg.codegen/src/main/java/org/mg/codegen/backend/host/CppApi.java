package org.mg.codegen.backend.host;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.dsl.program.Arrangement;
import org.mg.dsl.program.Form;
import org.mg.dsl.program.Signature;
import org.mg.dsl.util.Each;
import org.mg.dsl.util.Resources;

/** The C++ half of a library's header: inline functions around the C ones. */
final class CppApi {
    private CppApi() {}

    static String of(List<Signature> defs, CNames names, CTypes tensors) {
        Map<String, String> spellings = names.cppFunctions();
        CppStructs structs = new CppStructs(defs, names, tensors);
        String functions = defs.stream()
                .map(def -> function(def, requireNonNull(spellings.get(def.name())), names, structs, tensors.inC()))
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
            """.formatted(Resources.text(CppApi.class, "tensors.hpp"), names.namespace(), structs.before(functions));
    }

    /** A parameter or a result, in a variable of this name. */
    private record Slot(String variable, Form form, Optional<CppStructs.Struct> struct) {

        /** In the order of the C function's parameters. */
        Stream<Slot> tensors() {
            if (!(form instanceof Form.Fields(var fields))) {
                return Stream.of(this);
            }
            return fields.entrySet().stream().flatMap(field -> {
                CppStructs.Member member =
                        requireNonNull(struct.orElseThrow().members().get(field.getKey()));
                return new Slot(variable + "." + member.name(), field.getValue(), member.struct()).tensors();
            });
        }
    }

    private static String function(Signature def, String name, CNames names, CppStructs structs, String raw) {
        Function<Slot, String> type = slot -> structs.type(slot.form, slot.struct);
        Arrangement arrangement = def.arrangement();
        List<Slot> parameters = numbered(
                arrangement.parameters(),
                (parameter, number) -> new Slot(
                        "arg" + number,
                        parameter.form(),
                        structs.forParameter(parameter.form(), def.name() + "_" + parameter.name())));
        boolean several = arrangement.results().size() > 1;
        List<Slot> results = numbered(
                arrangement.results(),
                (form, number) -> new Slot(
                        "result" + number,
                        form,
                        structs.forResult(form, def.name() + "_result" + (several ? number : ""))));
        List<String> inputs = Streams.zip(
                        parameters.stream().flatMap(Slot::tensors),
                        arrangement.argumentPaths().stream(),
                        (tensor, path) -> "mg_detail::In<::" + raw + ">(" + tensor.variable + ", "
                                + CText.literal(def.name() + ": argument '" + path + "'") + ")")
                .toList();
        List<String> outputs = numbered(def.outputs(), (_, number) -> "results[" + (number - 1) + "]");
        Stream<String> copies = Streams.zip(
                results.stream().flatMap(Slot::tensors),
                outputs.stream(),
                (tensor, output) -> tensor.variable + " = " + output
                        + (CTypes.isMatrix(tensor.form) ? ".matrix();" : ".tensor();"));
        return """
                %1$s
                #ifndef %2$s
                inline %3$s %2$s(%4$s) {
                    mg_detail::Out<::%11$s> results[%5$s];
                    mg_detail::check(::%6$s(%7$s), ::%8$s);
                    %9$s
                    return %10$s;
                }
                #endif
                """.formatted(
                CText.comment(def.toString()),
                name,
                several ? "std::tuple<" + list(results, type) + ">" : type.apply(results.getFirst()),
                list(parameters, parameter -> "const " + type.apply(parameter) + " &" + parameter.variable),
                outputs.size(),
                names.function(def.name()),
                String.join(", ", Each.concat(inputs, outputs)),
                names.error(),
                Stream.concat(results.stream().map(result -> type.apply(result) + " " + result.variable + ";"), copies)
                        .collect(joining("\n    ")),
                several
                        ? "std::make_tuple(" + list(results, result -> "std::move(" + result.variable + ")") + ")"
                        : results.getFirst().variable,
                raw);
    }

    /** Counted from 1. */
    private static <A, B> List<B> numbered(List<A> items, BiFunction<A, Integer, B> change) {
        return IntStream.range(0, items.size())
                .mapToObj(i -> change.apply(items.get(i), i + 1))
                .toList();
    }

    private static String list(List<Slot> slots, Function<Slot, String> text) {
        return slots.stream().map(text).collect(joining(", "));
    }
}
