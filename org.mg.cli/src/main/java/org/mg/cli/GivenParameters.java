package org.mg.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.mg.dsl.program.Parameter;

/** The {@code NAME=VALUE} arguments that set a program's {@code param}s. */
record GivenParameters(Map<String, String> texts) {
    static GivenParameters parse(List<String> arguments) {
        Map<String, String> texts = new LinkedHashMap<>();
        for (String argument : arguments) {
            int equals = argument.indexOf('=');
            if (equals < 0) {
                throw Exit.usage("unexpected argument '" + argument + "'; a parameter is set as NAME=VALUE");
            }
            texts.put(argument.substring(0, equals), argument.substring(equals + 1));
        }
        return new GivenParameters(texts);
    }

    /** The values of those that are no strings. The checker has taken the others. */
    Map<String, Double> numbers(List<Parameter> parameters) {
        Map<String, Double> numbers = new LinkedHashMap<>();
        texts.forEach((name, text) -> {
            Parameter parameter = parameters.stream()
                    .filter(known -> known.name().equals(name))
                    .findFirst()
                    .orElseThrow(() -> Exit.usage("unknown parameter '" + name + "'", Parameter.list(parameters)));
            if (!parameter.accepts(text)) {
                throw Exit.usage(
                        name + " takes " + parameter.kind().description() + ", not '" + text + "'",
                        Parameter.list(parameters));
            }
            if (parameter.kind() != Parameter.Kind.TEXT) {
                numbers.put(name, Parameter.number(text));
            }
        });
        return numbers;
    }
}
