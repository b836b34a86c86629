package org.mg.debug.live;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.mg.debug.run.Debuggee;
import org.mg.debug.values.Shown;
import org.mg.debug.values.Statistics;
import org.mg.debug.values.TensorView;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.check.body.Site;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;
import org.mg.runtime.Capture;
import org.mg.runtime.Observer;
import org.mg.runtime.RunFailure;

/** Keeps the latest value of each {@code let} in the main file, and lets the program neither print nor save. */
final class LiveRun implements Observer {

    /** What goes at the end of a line, from 1. */
    record Note(int line, String text) {}

    private static final class History {
        final Sparkline sparkline = new Sparkline();
        List<Capture> captures = List.of();
        Supplier<Shown> latest = () -> new Shown.Plain("", "");
    }

    private final Debuggee debuggee;
    private final Set<Span> lets;
    private final Map<Span, History> histories = new HashMap<>();
    private final Set<String> unsaved = new HashSet<>();

    LiveRun(Debuggee debuggee) {
        this.debuggee = debuggee;
        this.lets = Each.only(
                        Stmt.Let.class,
                        Nodes.all(
                                FrontEnd.get().parse(debuggee.program().file()).statements()))
                .flatMap(let -> let.bindings().stream())
                .map(binding -> binding.name().span())
                .collect(Collectors.toSet());
    }

    @Override
    public synchronized void probe(int number, List<Capture> values) {
        Site site = debuggee.sites().get(number);
        int next = 0;
        for (Binding binding : site.news().bindings()) {
            List<Capture> own =
                    values.subList(next, next + binding.value().tensors().size());
            next += own.size();
            if (!own.isEmpty()
                    && site.declares(binding)
                    && lets.contains(binding.name().span())) {
                record(binding, own);
            } else {
                own.forEach(Capture::discard);
            }
        }
    }

    private void record(Binding binding, List<Capture> captures) {
        History history = histories.computeIfAbsent(binding.name().span(), _ -> new History());
        history.captures.forEach(Capture::discard);
        history.captures = captures;
        history.latest = () -> Shown.of(
                binding.value(),
                tensor -> captures.get(binding.value().tensors().indexOf(tensor)),
                _ -> 0);
        if (binding.value() instanceof Value.Tensor) {
            history.sparkline.add(() -> {
                Statistics all = TensorView.of(captures.getFirst()).statistics();
                return all.nans() + all.infinities() > 0 ? Double.NaN : all.mean();
            });
        }
    }

    /** Any thread may ask. */
    synchronized List<Note> notes() {
        return histories.keySet().stream()
                .sorted(Comparator.comparingInt(Span::start))
                .collect(Collectors.groupingBy(Span::line, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(line -> new Note(
                        line.getKey(),
                        line.getValue().stream()
                                .map(name -> (line.getValue().size() > 1 ? name.text() + " " : "") + describe(name))
                                .collect(joining("; "))))
                .toList();
    }

    private String describe(Span name) {
        History history = requireNonNull(histories.get(name));
        return (history.latest.get().contents() + "  " + history.sparkline.text()).strip();
    }

    /** Pictures go to the feed, and the output goes nowhere. */
    @Override
    public boolean prints() {
        return true;
    }

    @Override
    public boolean saves(String path) {
        unsaved.add(path);
        return false;
    }

    @Override
    public Optional<Capture> recall(String path, String member) {
        if (unsaved.stream()
                .map(Path::of)
                .map(Path::normalize)
                .anyMatch(Path.of(path).normalize()::equals)) {
            throw new RunFailure("live values stop where the program loads a file that it would have saved");
        }
        return Optional.empty();
    }

    @Override
    public void loaded(String path, String member, Capture contents) {
        contents.discard();
    }

    @Override
    public boolean fails(String message, List<Capture> operands) {
        operands.forEach(Capture::discard);
        return true;
    }
}
