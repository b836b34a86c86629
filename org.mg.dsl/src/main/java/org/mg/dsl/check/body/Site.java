package org.mg.dsl.check.body;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Output;
import org.mg.dsl.check.output.Reporter;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.check.scope.Scope;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.util.Each;

/**
 * A place at which a traced program reports to its debugger. It hands over only what is new since the site before it,
 * so the chain of sites back to the start of its def tells all that is visible, and how that was computed.
 */
public final class Site {
    public enum Kind {
        /** Before a statement other than a loop. */
        STATEMENT,
        /** Before a loop. */
        LOOP,
        /** At the start of a loop's body, and so before a {@code while}'s condition. */
        ITERATION,
        /** After the last statement of a block. */
        END,
        /** In a caller, when a def has returned. Its news are the results. */
        RETURN
    }

    /**
     * What is new at a site. The probe's values are the bindings' tensors, and then the sizes.
     *
     * @param steps those of its block that have run since the site before
     */
    public record News(List<Binding> bindings, List<Variable> tensors, List<Symbol> sizes, List<Step> steps) {}

    private final Kind kind;
    private final Span span;
    private final News news;
    private final @Nullable Site previous;
    private final @Nullable Context context;

    Site(Kind kind, Span span, News news, @Nullable Site previous, @Nullable Context context) {
        this.kind = kind;
        this.span = span;
        this.news = news;
        this.previous = previous;
        this.context = context;
    }

    public Kind kind() {
        return kind;
    }

    public Span span() {
        return span;
    }

    public News news() {
        return news;
    }

    /** Whether a run that gets here has just entered a def, a test or the top level. */
    public boolean isEntry() {
        return previous == null && kind != Kind.RETURN;
    }

    /** Whether the statement before is the one that bound this piece of news, rather than a loop or a branch that carries it. */
    public boolean declares(Binding binding) {
        return previous != null
                && kind != Kind.ITERATION
                && previous.kind == Kind.STATEMENT
                && previous.span.contains(binding.name().span());
    }

    /** From the entry to this site. A loop or a branch that has ended is not in it. */
    public List<Site> chain() {
        return Stream.iterate(this, Objects::nonNull, site -> site.previous)
                .toList()
                .reversed();
    }

    /** From the oldest to the newest. Of a def, only its own. */
    public List<Binding> visible() {
        SequencedMap<String, Binding> names = new LinkedHashMap<>();
        chain().forEach(site -> site.news.bindings.forEach(
                binding -> names.putLast(binding.name().text(), binding)));
        return List.copyOf(names.values());
    }

    /** Empty at the top level and in a test. */
    public Optional<String> def() {
        return requireNonNull(context).enclosing().returns().map(Returns::defName);
    }

    /** Checks an expression as if it stood here. */
    public Query check(Expr expression) {
        FileContext file = requireNonNull(context).file();
        Scope scope = context.scope().anew();
        visible().forEach(scope::inherit);
        Output out = new Output(new Steps(file.tally()), new Reporter(false));
        Context here = new Context(file, context.functions(), scope, out, Enclosing.of(Enclosing.Kind.TEST));
        List<Value> values = Each.map(new Expressions(here).checkAll(expression), Operand::value);
        return new Query(
                out.steps().finish(),
                values,
                out.reporter().diagnostics().stream()
                        .filter(Diagnostic::isError)
                        .toList());
    }

    /** A checked expression. Its steps read the variables and the symbols of the program. */
    public record Query(List<Step> steps, List<Value> values, List<Diagnostic> errors) {}
}
