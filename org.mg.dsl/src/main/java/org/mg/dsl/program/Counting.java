package org.mg.dsl.program;

import java.util.Optional;
import java.util.function.UnaryOperator;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.source.Span;

/**
 * How a failure inside a loop says which iteration it was in.
 *
 * @param variable that of a {@code for}; a {@code while} has none, and counts from 1
 * @param first its value in the first iteration
 */
public record Counting(Optional<String> variable, Dim first, long step, Span site) {
    /** For the rows of a {@code map}. */
    public static Counting rows(long first, Span site) {
        return new Counting(Optional.of("row"), Dim.of(first), 1, site);
    }

    public Dim at(Dim iteration) {
        return first.plus(iteration.times(Dim.of(step)));
    }

    public Counting map(UnaryOperator<Dim> change) {
        return new Counting(variable, change.apply(first), step, site);
    }

    /** For a loop that goes through the same iterations backwards. */
    public Counting reversed(Dim trips) {
        return new Counting(variable, at(trips.minus(Dim.ONE)), -step, site);
    }

    /** The message's line up to the number, after a line break. */
    public String text() {
        return "\n  in the loop at " + site
                + variable.map(name -> ", where " + name + " = ").orElse(", in iteration ");
    }
}
