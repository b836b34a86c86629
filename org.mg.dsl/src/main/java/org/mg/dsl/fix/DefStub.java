package org.mg.dsl.fix;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.source.Edit;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.util.Each;

/** For a call of an unknown function: a def that takes those arguments, and whose body is still to be written. */
final class DefStub {
    private DefStub() {}

    static Stream<Fix> of(Site site) {
        // A label points to a def of this name that is further down.
        return Each.only(Expr.Call.class, site.expressions())
                .filter(call -> call.callee().span().equals(site.span())
                        && site.diagnostic().labels().isEmpty())
                .map(call -> fix(site.analysis(), call));
    }

    private static Fix fix(Analysis analysis, Expr.Call call) {
        SequencedMap<String, String> parameters = new LinkedHashMap<>();
        for (Expr argument : call.arguments()) {
            String wanted = switch (argument) {
                case Expr.Name name -> name.text();
                case Expr.Selection selection -> selection.field().text();
                default -> "a";
            };
            String name = Stream.iterate(1, n -> n + 1)
                    .map(n -> n == 1 ? wanted : wanted + n)
                    .filter(free -> !parameters.containsKey(free))
                    .findFirst()
                    .orElseThrow();
            parameters.put(name, new Surroundings(analysis, argument.span()).parameter(name));
        }
        String head = call.callee().text() + "(" + String.join(", ", parameters.values()) + ")";
        String result = parameters.isEmpty() ? "0" : parameters.firstEntry().getKey();
        Edit def = new Surroundings(analysis, call.span())
                .defAbove("def " + head + " {\n  # TODO\n  return " + result + "\n}");
        return new Fix("Create def " + call.callee().text(), List.of(def), Fix.Kind.STUB);
    }
}
