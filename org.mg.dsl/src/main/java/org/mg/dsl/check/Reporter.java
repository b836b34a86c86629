package org.mg.dsl.check;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Fact;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;

/** Gathers diagnostics, and facts for editors. */
final class Reporter {
    private record Complaint(Span span, String message) {}

    private final Map<Complaint, Diagnostic> diagnostics = new LinkedHashMap<>();
    private final Consumer<Fact> facts;
    private final List<LateCheck> deferred = new ArrayList<>();
    private int errors;

    Reporter(Consumer<Fact> facts) {
        this.facts = facts;
    }

    static Reporter withoutFacts() {
        return new Reporter(_ -> {});
    }

    /** A reporter whose diagnostics are kept apart, and whose facts join these. */
    Reporter apart() {
        return new Reporter(facts);
    }

    void report(Diagnostic diagnostic) {
        diagnostics.putIfAbsent(new Complaint(diagnostic.span(), diagnostic.message()), diagnostic);
        errors += diagnostic.isError() ? 1 : 0;
    }

    void error(Problem problem, Span span, String message) {
        report(new Diagnostic(problem, span, message));
    }

    /** The result of the check, or {@code otherwise} once its rejection is reported. */
    <T> T attempt(Supplier<T> check, T otherwise) {
        try {
            return check.get();
        } catch (Rejection rejection) {
            report(rejection.diagnostic());
            return otherwise;
        }
    }

    void attempt(Runnable check) {
        try {
            check.run();
        } catch (Rejection rejection) {
            report(rejection.diagnostic());
        }
    }

    void defer(LateCheck check) {
        deferred.add(check);
    }

    /** Reports what the deferred checks find, now that their definition is complete. */
    void finish(Definition definition) {
        if (!deferred.isEmpty()) {
            Producers producers = new Producers(definition);
            deferred.forEach(check -> check.complaint(producers).ifPresent(this::report));
        }
    }

    void note(Fact fact) {
        facts.accept(fact);
    }

    boolean hasErrors() {
        return errors > 0;
    }

    List<Diagnostic> diagnostics() {
        return List.copyOf(diagnostics.values());
    }
}
