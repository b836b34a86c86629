package org.mg.dsl.fix;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mg.dsl.program.Template;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** For a hole of an f-string. */
record FormatFixes(Site site, Expr.Formatted string, Expr.Hole hole) {
    static Stream<Fix> of(Site site) {
        return Each.only(Expr.Formatted.class, site.expressions())
                .flatMap(string -> string.holes().stream()
                        .filter(hole -> hole.value().span().equals(site.span()))
                        .map(hole -> new FormatFixes(site, string, hole)))
                .flatMap(fixes -> Stream.concat(fixes.otherFormats(), fixes.ownItem()));
    }

    private Stream<Fix> otherFormats() {
        String format = hole.format();
        String ofPrintf = format.replaceAll("^%|l(?=.$)", "").replaceAll("[iu]$", "d");
        Span written = span(site.span().end(), closingBrace());
        return Stream.of(ofPrintf, format.replaceAll("d$", ".0f"), "")
                .filter(other -> !other.equals(format))
                .map(other -> other.isEmpty()
                        ? Fix.guess("Remove the format", new Edit(written, ""))
                        : Fix.guess("Write the format '" + other + "'", new Edit(written, ":" + other)));
    }

    /** Cuts the string in two around the value. */
    private Stream<Fix> ownItem() {
        String text = site.span().file().text();
        int openingBrace = text.lastIndexOf('{', site.span().start() - 1);
        String before =
                span(string.span().start() + "f\"".length(), openingBrace).text();
        String after = span(closingBrace() + 1, string.span().end() - 1).text();
        String items = Stream.of(quoted(before.stripTrailing()), site.span().text(), quoted(after.stripLeading()))
                .filter(item -> !item.isEmpty())
                .collect(Collectors.joining(", "));
        return Stream.of(Fix.guess(
                        "Print " + Fix.quoted(site.span()) + " as an item of its own", new Edit(string.span(), items)))
                .filter(_ -> site.statement().orElse(null) instanceof Stmt.Print
                        && Each.any(
                                site.analysis().values(site.span()),
                                value -> !value.tensors().isEmpty())
                        && Template.isFormat(hole.format()));
    }

    private static String quoted(String text) {
        return text.isEmpty() ? "" : (text.matches(".*[{}].*") ? "f\"" : "\"") + text + '"';
    }

    private int closingBrace() {
        return site.span().file().text().indexOf('}', site.span().end());
    }

    private Span span(int start, int end) {
        return new Span(site.span().file(), start, end);
    }
}
