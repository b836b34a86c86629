package org.mg.dsl.check;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.mg.dsl.check.body.FileContext;
import org.mg.dsl.check.flow.Seams;
import org.mg.dsl.check.output.Reporter;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Variable;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** Joins the sections of a file, one after another, and makes the checks that need all of them. */
final class TopLevel {
    private final List<CheckedSection> sections = new ArrayList<>();
    private final List<LinkedSection> links = new ArrayList<>();

    List<CheckedSection> sections() {
        return sections;
    }

    void add(LinkedSection section) {
        sections.add(section.checked());
        links.add(section);
    }

    boolean isComplete() {
        return sections.isEmpty() || sections.getLast().isComplete();
    }

    /** @param isIntact whether the checker saw the whole text. A line with a syntax error may hold any use of any name. */
    List<Diagnostic> diagnostics(FileContext file, Span start, boolean isIntact) {
        Reporter reporter = new Reporter(false);
        boolean showsUnused = isIntact && isComplete();
        for (CheckedSection section : sections) {
            section.diagnostics().stream()
                    .filter(found -> showsUnused || found.problem() != Problem.UNUSED_NAME)
                    .forEach(reporter::report);
            section.deferred().forEach(reporter::defer);
        }
        if (isComplete()
                && Each.any(
                        sections,
                        section ->
                                section.hasGradOrSave() || !section.deferred().isEmpty())) {
            Seams seams = seams();
            Definition main = definition(start);
            file.gradients().check(main, seams, reporter);
            reporter.finish(main);
            file.folder().inputs().savedTables().check(main, reporter);
        }
        if (showsUnused) {
            unread().map(Binding::unusedWarning).forEach(reporter::report);
        }
        return reporter.diagnostics();
    }

    /** The lets that neither their own section reads, nor any below it. */
    private Stream<Binding> unread() {
        Map<CheckedSection, BitSet> unread = new LinkedHashMap<>();
        for (LinkedSection link : links) {
            BitSet all = new BitSet();
            all.set(0, link.checked().unread().size());
            unread.put(link.checked(), all);
            Streams.forEachPair(
                    link.sources().stream(),
                    link.reads().stream(),
                    (source, read) -> requireNonNull(unread.get(source)).andNot(read));
        }
        return unread.entrySet().stream()
                .flatMap(left -> left.getValue().stream().mapToObj(left.getKey().unread()::get));
    }

    /** All the steps. Before those of each section, steps give its stand-ins their values. */
    Definition definition(Span start) {
        List<Step> steps = new ArrayList<>();
        for (int i = 0; i < sections.size(); i++) {
            forEachSeam(
                    i,
                    (standIn, original) ->
                            steps.add(new Step.Compute(standIn, new Operation.Respell(), List.of(original), start)));
            steps.addAll(sections.get(i).steps());
        }
        return new Definition("main", List.of(), List.of(), steps, List.of(), List.of(), start);
    }

    private Seams seams() {
        Map<Variable, Variable> variables = new HashMap<>();
        NavigableMap<Integer, Long> positions = new TreeMap<>();
        for (int i = 0; i < sections.size(); i++) {
            forEachSeam(i, variables::put);
            if (!sections.get(i).steps().isEmpty()) {
                positions.put(sections.get(i).firstSerial(), (long) i);
            }
        }
        return new Seams(
                variables,
                variable ->
                        (requireNonNull(positions.floorEntry(variable.serial())).getValue() << Integer.SIZE)
                                + variable.serial());
    }

    private void forEachSeam(int position, BiConsumer<Variable, Variable> action) {
        Streams.forEachPair(
                sections.get(position).standIns().stream(),
                links.get(position).originals().stream(),
                (standIn, original) -> {
                    if (standIn.role() != Fact.Role.PARAM) {
                        Streams.forEachPair(
                                standIn.value().tensors().stream(), original.value().tensors().stream(), action);
                    }
                });
    }
}
