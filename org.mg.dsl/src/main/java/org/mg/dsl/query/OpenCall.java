package org.mg.dsl.query;

import java.util.List;
import java.util.Optional;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.syntax.Token;
import org.mg.dsl.util.Each;

/**
 * The call whose arguments the cursor is in.
 *
 * @param overloads by their number of parameters
 * @param argument counts from 0
 */
public record OpenCall(List<FunctionDoc> overloads, int argument) {
    public static Optional<OpenCall> at(Analysis analysis, int offset) {
        List<Token> before = Brackets.statementBefore(analysis, offset);
        for (Token bracket : Brackets.open(before).reversed()) {
            int at = before.indexOf(bracket);
            if (bracket.is("(")
                    && at > 1
                    && before.get(at - 1).kind() == Token.Kind.NAME
                    && !before.get(at - 2).is("def")) {
                String name = before.get(at - 1).text();
                List<FunctionDoc> overloads = analysis.visibleAt(offset).functions().stream()
                        .filter(function -> function.name().equals(name))
                        .toList();
                return overloads.isEmpty()
                        ? Optional.empty()
                        : Optional.of(new OpenCall(overloads, commas(before.subList(at + 1, before.size()))));
            }
        }
        return Optional.empty();
    }

    private static int commas(List<Token> arguments) {
        int depth = 0;
        int commas = 0;
        for (Token token : arguments) {
            depth += token.opens() ? 1 : token.closes() ? -1 : 0;
            commas += depth == 0 && token.is(",") ? 1 : 0;
        }
        return commas;
    }

    /** The position of the function's parameter that takes the argument. */
    public int parameter(FunctionDoc function) {
        List<Integer> repeated = Each.positions(function.parameters(), parameter -> parameter.endsWith("..."));
        return repeated.isEmpty() ? argument : Math.min(argument, repeated.getFirst());
    }
}
