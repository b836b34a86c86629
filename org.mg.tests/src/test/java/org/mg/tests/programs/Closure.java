package org.mg.tests.programs;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.mg.dsl.util.Each;

/**
 * A function whose body sees the names around it. A body that needs statements becomes a generic def, which takes the
 * names that it uses as more parameters.
 */
final class Closure {
    /** The generator's names for values. Those with a serial number are as old as that says. */
    private static final Pattern NAME =
            Pattern.compile("(?<!\\w|[^.]\\.)(?:s|t|k|round|none|pace|(?!f\\d|hide)[a-z]+(\\d+))\\b");

    final BlockDraft body;
    private final int firstOwn;
    private final List<String> parameters = new ArrayList<>();

    Closure(BlockDraft around) {
        body = around.functionBody();
        firstOwn = around.draft.serial();
    }

    String parameter(String stem) {
        parameters.add(body.draft.fresh(stem));
        return parameters.getLast();
    }

    /** A lambda, or the name of a def, that gives this result. */
    String asArgument(String result) {
        return body.lines().isEmpty() || !captured(result).isEmpty()
                ? asLambda(result, UnaryOperator.identity())
                : define(result);
    }

    /** @param finish is applied to the result where the lambda stands */
    String asLambda(String result, UnaryOperator<String> finish) {
        String head = parameters.size() == 1 ? parameters.getFirst() : "(" + String.join(", ", parameters) + ")";
        return head + " => " + finish.apply(body.lines().isEmpty() ? result : called(result, parameters));
    }

    /** A call of its def. */
    String called(String result, List<String> arguments) {
        String all = String.join(", ", Each.concat(arguments, captured(result)));
        return define(result) + "(" + all + ")";
    }

    private String define(String result) {
        String name = body.draft.fresh("f");
        String head = String.join(", ", Each.concat(parameters, captured(result)));
        body.line("return " + result);
        body.draft.definitions.addAll(body.under("def " + name + "(" + head + ")"));
        return name;
    }

    private List<String> captured(String result) {
        String text = (String.join("\n", body.lines()) + "\n" + result).replaceAll("\"[a-z,]*->[a-z]*\"", "");
        return NAME.matcher(text)
                .results()
                .filter(name -> name.group(1) == null || Integer.parseInt(name.group(1)) < firstOwn)
                .map(MatchResult::group)
                .distinct()
                .toList();
    }
}
