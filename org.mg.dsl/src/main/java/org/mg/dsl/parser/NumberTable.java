package org.mg.dsl.parser;

import com.google.common.primitives.ImmutableDoubleArray;
import java.util.Arrays;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;

/** Reads a rectangular literal of plain numbers in one go. Anything else is left to the parser. */
final class NumberTable {
    private static final int NO_MATCH = -1;

    private final String text;
    private final ImmutableDoubleArray.@Nullable Builder values;
    private final int[] sizes = new int[Shape.MAX_RANK];
    private int rank;

    private NumberTable(String text, ImmutableDoubleArray.@Nullable Builder values) {
        this.text = text;
        this.values = values;
    }

    /** The end of such a literal that starts at {@code from}. */
    static OptionalInt end(String text, int from) {
        int end = new NumberTable(text, null).list(from, 0);
        return end == NO_MATCH ? OptionalInt.empty() : OptionalInt.of(end);
    }

    static Expr.Numerals read(Span span) {
        ImmutableDoubleArray.Builder values = ImmutableDoubleArray.builder();
        NumberTable table = new NumberTable(span.file().text(), values);
        table.list(span.start(), 0);
        return new Expr.Numerals(
                Arrays.stream(table.sizes, 0, table.rank).boxed().toList(), values.build(), span);
    }

    private int list(int open, int depth) {
        if (depth == sizes.length) {
            return NO_MATCH;
        }
        int count = 0;
        int at = Characters.layout(text, open + 1);
        do {
            at = Characters.at(text, at) == '[' ? list(at, depth + 1) : number(at, depth + 1);
            if (at == NO_MATCH) {
                return NO_MATCH;
            }
            count++;
            at = Characters.layout(text, at);
            if (Characters.at(text, at) == ',') {
                at = Characters.layout(text, at + 1);
            } else if (Characters.at(text, at) != ']') {
                return NO_MATCH;
            }
        } while (Characters.at(text, at) != ']');
        boolean ragged = sizes[depth] != 0 && sizes[depth] != count;
        sizes[depth] = count;
        return ragged ? NO_MATCH : at + 1;
    }

    private int number(int from, int depth) {
        int digits = Characters.at(text, from) == '-' ? from + 1 : from;
        int end = Characters.number(text, digits);
        if (end == digits || (rank != 0 && rank != depth)) {
            return NO_MATCH;
        }
        rank = depth;
        if (values != null) {
            values.add(Double.parseDouble(text.substring(from, end)));
        }
        return end;
    }
}
