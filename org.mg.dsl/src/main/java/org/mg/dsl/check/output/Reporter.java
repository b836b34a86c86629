package org.mg.dsl.check.output;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Fact;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;

/** Gathers diagnostics, and facts for editors. */
public final class Reporter {
    private record Key(Span span, String message) {}

    private final Map<Key, Diagnostic> diagnostics = new LinkedHashMap<>();
    private final boolean keepsFacts;
    private final List<Fact> facts = new ArrayList<>();
    private final List<Specialisation> specialisations = new ArrayList<>();
    private final List<LateCheck> deferred = new ArrayList<>();
    private int errors;

    /** Facts are only for tools: a compiler would carry millions of them for nothing. */
    public Reporter(boolean keepsFacts) {
        this.keepsFacts = keepsFacts;
    }

    public boolean keepsFacts() {
        return keepsFacts;
    }

    public void report(Diagnostic diagnostic) {
        diagnostics.putIfAbsent(new Key(diagnostic.span(), diagnostic.message()), diagnostic);
        errors += diagnostic.isError() ? 1 : 0;
    }

    public void error(Problem problem, Span span, String message) {
        report(new Diagnostic(problem, span, message));
    }

    /** The result of the check, or {@code otherwise} once its rejection is reported. */
    public <T> T attempt(Supplier<T> check, T otherwise) {
        try {
            return check.get();
        } catch (Rejection rejection) {
            report(rejection.diagnostic());
            return otherwise;
        }
    }

    public void attempt(Runnable check) {
        try {
            check.run();
        } catch (Rejection rejection) {
            report(rejection.diagnostic());
        }
    }

    public void defer(LateCheck check) {
        deferred.add(check);
    }

    public List<LateCheck> deferred() {
        return List.copyOf(deferred);
    }

    /** Reports what the deferred checks find, now that their definition is complete. */
    public void finish(Definition definition) {
        Hindsight hindsight = new Hindsight(definition);
        deferred.forEach(check -> check.complaint(hindsight).ifPresent(this::report));
    }

    public void note(Fact fact) {
        if (keepsFacts) {
            facts.add(fact);
        }
    }

    /** Notes a call of a generic def. */
    public void note(Specialisation called) {
        if (keepsFacts) {
            specialisations.add(called);
        }
    }

    /** Takes over all that another has found. */
    public void include(Reporter other) {
        other.diagnostics().forEach(this::report);
        includeFacts(other, _ -> true);
    }

    /** Takes over only what editors show. */
    public void includeFacts(Reporter other, Predicate<Fact> wanted) {
        other.facts.stream().filter(wanted).forEach(this::note);
        other.specialisations.forEach(this::note);
    }

    public boolean hasErrors() {
        return errors > 0;
    }

    public List<Diagnostic> diagnostics() {
        return List.copyOf(diagnostics.values());
    }

    public List<Fact> facts() {
        return List.copyOf(facts);
    }

    public List<Specialisation> specialisations() {
        return List.copyOf(specialisations);
    }
}
