package org.mg.dsl.query;

import java.util.Optional;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;

/** A place that names a field: {@code {w: a}}, {@code {w}}, {@code p.w}, {@code p["w"]}, or a record's type. */
record FieldMention(Expr.Name name, Form form) {
    enum Form {
        TYPE,
        LITERAL,
        SHORT,
        DOT,
        SUBSCRIPT
    }

    Span span() {
        return name.span();
    }

    boolean declares() {
        return form != Form.DOT && form != Form.SUBSCRIPT;
    }

    Occurrence occurrence() {
        return new Occurrence(span(), Occurrence.Kind.FIELD, Optional.of(span()), declares(), false);
    }

    /** @param newName may need quotes, unless this is read with a dot */
    Edit renamed(String newName) {
        String spelled = span().text().startsWith("\"") ? '"' + newName + '"' : Value.Fields.spelled(newName);
        return new Edit(span(), form == Form.SHORT ? spelled + ": " + name.text() : spelled);
    }
}
