package org.mg.dsl.shape;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.mg.dsl.source.Span;

/**
 * What a failed run-time check says: a headline, then a line with the position and the actual sizes.
 *
 * @param detail has one {@link #HOLE} for each of {@code sizes}
 */
public record Failure(String headline, String detail, List<Dim> sizes) {
    /** The C runtime knows this character too. */
    public static final char HOLE = '\1';

    /** The detail is its parts in a row. A {@link Dim} or a {@link Shape} among them shows its actual value. */
    public static Failure of(String headline, Object... parts) {
        StringBuilder detail = new StringBuilder();
        List<Dim> sizes = new ArrayList<>();
        for (Object part : parts) {
            if (part instanceof Dim size) {
                sizes.add(size);
                detail.append(HOLE);
            } else if (part instanceof Shape shape && shape.rank() > 0) {
                sizes.addAll(shape.dims());
                detail.append(HOLE).repeat("x" + HOLE, shape.rank() - 1);
            } else {
                detail.append(printable(part.toString()));
            }
        }
        return new Failure(printable(headline), detail.toString(), List.copyOf(sizes));
    }

    /** Both lines, with the holes still in them. */
    public String template(Span site) {
        return headline + "\n  at " + printable(site.toString()) + ": " + detail;
    }

    public String message(Span site, ToLongFunction<Dim> actual) {
        Iterator<Dim> next = sizes.iterator();
        return Pattern.compile(String.valueOf(HOLE))
                .matcher(template(site))
                .replaceAll(_ -> Long.toString(actual.applyAsLong(next.next())));
    }

    public Failure map(UnaryOperator<Dim> change) {
        return new Failure(headline, detail, sizes.stream().map(change).toList());
    }

    /** Users' text, with nothing in it that could be taken for a hole. */
    public static String printable(String text) {
        return text.replace(HOLE, '?');
    }
}
