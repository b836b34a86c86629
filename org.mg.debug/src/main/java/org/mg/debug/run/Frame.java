package org.mg.debug.run;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import org.mg.debug.values.Shown;
import org.mg.dsl.check.body.Site;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Span;
import org.mg.runtime.Capture;

/** One running call of a def, or the top level, with the values that its probes have handed over. */
public final class Frame {
    private final @Nullable Frame caller;
    private final int depth;
    private final Map<Variable, Capture> tensors = new HashMap<>();
    private final Map<Symbol, Long> sizes = new HashMap<>();
    private final Map<Span, Long> iterations = new HashMap<>();
    private Site site;

    /** The moments of its latest statement, and of the one before; 0 for none. */
    long latest;

    long beforeLatest;

    Frame(@Nullable Frame caller, Site entry) {
        this.caller = caller;
        this.depth = caller == null ? 1 : caller.depth + 1;
        this.site = entry;
    }

    public Site site() {
        return site;
    }

    public Optional<Frame> caller() {
        return Optional.ofNullable(caller);
    }

    int depth() {
        return depth;
    }

    void reach(Site next, List<Capture> values) {
        site = next;
        Site.News news = next.news();
        for (int i = 0; i < news.tensors().size(); i++) {
            keep(news.tensors().get(i), values.get(i));
        }
        for (int i = 0; i < news.sizes().size(); i++) {
            sizes.put(news.sizes().get(i), (long)
                    values.get(news.tensors().size() + i).get(0));
        }
        switch (next.kind()) {
            case LOOP -> iterations.put(next.span(), 0L);
            case ITERATION -> iterations.merge(next.span(), 1L, Long::sum);
            case STATEMENT, END, RETURN -> {}
        }
    }

    private void keep(Variable variable, Capture value) {
        Capture earlier = tensors.put(variable, value);
        if (earlier != null) {
            earlier.discard();
        }
        if (!variable.shape().isStatic()) {
            long[] shape = value.shape();
            for (int axis = 0; axis < shape.length; axis++) {
                long size = shape[axis];
                variable.dim(axis).asSymbol().ifPresent(symbol -> sizes.put(symbol, size));
            }
        }
    }

    void end() {
        tensors.values().forEach(Capture::discard);
    }

    /** A def reads the program's params, and a lambda its caller's values, so the callers are asked too. */
    Optional<Capture> tensor(Variable variable) {
        return Optional.ofNullable(tensors.get(variable)).or(() -> caller().flatMap(outer -> outer.tensor(variable)));
    }

    Optional<Long> size(Symbol symbol) {
        return Optional.ofNullable(sizes.get(symbol)).or(() -> caller().flatMap(outer -> outer.size(symbol)));
    }

    Shown show(Value value) {
        return Shown.of(
                value,
                variable -> tensor(variable).orElseThrow(),
                size -> size.evaluate(symbol -> size(symbol).orElseThrow()));
    }

    /** The visible names, from the oldest to the newest. */
    public SequencedMap<String, Shown> names() {
        return shown(site.visible());
    }

    /** Of the top level. */
    public SequencedMap<String, Shown> namesThatDefsSee() {
        return shown(site.visible().stream()
                .filter(binding -> binding.role() == Fact.Role.PARAM || binding.value() instanceof Value.Num)
                .toList());
    }

    SequencedMap<String, Shown> shown(List<Binding> bindings) {
        SequencedMap<String, Shown> shown = new LinkedHashMap<>();
        bindings.forEach(binding -> shown.put(binding.name().text(), show(binding.value())));
        return shown;
    }

    /** Such as {@code dense(n = 240, k = 2)}, or {@code fit.mg, step = 500, iteration 3}. */
    public String title() {
        String head = site.def()
                .map(def -> site.chain().getFirst().news().bindings().stream()
                        .filter(binding -> binding.role() == Fact.Role.DIMENSION)
                        .map(this::equation)
                        .collect(joining(", ", def + "(", ")")))
                .orElseGet(() -> site.span().file().stem());
        return site.chain().stream()
                .filter(loop -> loop.kind() == Site.Kind.ITERATION)
                .map(loop -> loop.news().bindings().stream()
                        .filter(binding -> binding.role() == Fact.Role.COUNTER)
                        .findAny()
                        .map(this::equation)
                        .orElseGet(() -> "iteration " + iterations.get(loop.span())))
                .reduce(head, (outer, inner) -> outer + ", " + inner);
    }

    private String equation(Binding binding) {
        return binding.name().text() + " = " + show(binding.value()).summary();
    }
}
