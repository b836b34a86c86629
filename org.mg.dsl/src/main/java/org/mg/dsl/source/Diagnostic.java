package org.mg.dsl.source;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.mg.dsl.util.Each;

/** An error or a warning. Its labels mark the operands, and other places that have to do with it. */
public record Diagnostic(Problem problem, Span span, String message, List<Label> labels, Optional<String> hint) {
    public record Label(Span span, String text) {}

    public Diagnostic {
        labels = List.copyOf(labels);
    }

    public Diagnostic(Problem problem, Span span, String message) {
        this(problem, span, message, List.of(), Optional.empty());
    }

    /** By where they start in their file. */
    public static List<Diagnostic> inOrder(List<Diagnostic> diagnostics) {
        return diagnostics.stream()
                .sorted(Comparator.comparingInt(diagnostic -> diagnostic.span.start()))
                .toList();
    }

    public boolean isError() {
        return problem.isError();
    }

    public Diagnostic label(Span where, String text) {
        List<Label> more = new ArrayList<>(labels);
        more.add(new Label(where, text));
        return new Diagnostic(problem, span, message, more, hint);
    }

    public Diagnostic saying(String text) {
        return new Diagnostic(problem, span, text, labels, hint);
    }

    public Diagnostic hint(String text) {
        return new Diagnostic(problem, span, message, labels, Optional.of(text));
    }

    /** With its own span and those of its labels changed. */
    public Diagnostic mapSpans(UnaryOperator<Span> change) {
        return new Diagnostic(
                problem,
                change.apply(span),
                message,
                Each.map(labels, label -> new Label(change.apply(label.span), label.text)),
                hint);
    }

    /** For one about code that a call has brought in from elsewhere: at that call. */
    public Diagnostic seenFrom(Optional<Span> call) {
        return call.filter(site -> !site.contains(span))
                .map(site -> movedTo(site).label(span, "in this function"))
                .orElse(this);
    }

    /** The same complaint, made at the place that led to it: a call, or an import. */
    public Diagnostic movedTo(Span where) {
        return new Diagnostic(problem, where, message, labels, hint);
    }
}
