package org.mg.dsl.check;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.mg.dsl.check.body.FileContext;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.check.scope.Vocabulary;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.syntax.Section;
import org.mg.dsl.syntax.Sections;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.DeepStack;
import org.mg.dsl.util.Each;

/**
 * Checks the versions of one file, so that an edit costs what it changes. A section is checked again only if it is new,
 * or if a name that it reads has another shape, value or declaration than when it was checked before.
 *
 * <pre>
 * let a = ones(2, 3)     edited to  ones(2, 3) * 2,  so checked again
 * let b = a @ c          reads the new declaration of a, so checked again
 * let d = b + 1          b looks as before, so the result is kept
 * </pre>
 *
 * Imports and data files are read once, so a change to one needs a new checker. Safe for several threads.
 */
public final class IncrementalChecker {
    /** While a line is typed, the code below it goes back and forth between a few states: valid, and not. */
    private static final int RESULTS_KEPT = 4;

    /** @param stamp that of the functions, types and imports above, when they were last found to fit */
    private record Result(Above seen, LinkedSection linked, long stamp) {}

    /** What is kept for a section, with the results from the latest used to the earliest. */
    private record Memo(SectionNames names, List<Stmt> declarations, List<Result> results) {}

    private final Supplier<Session> sessions;
    private final Stamps declarations = new Stamps();
    private final Map<Section, Memo> memos = new WeakHashMap<>();
    private SectionGraph graph = new SectionGraph(section -> memo(section).names);

    /** The names in all the named types so far, those of imports included. */
    private final Set<String> inNamedTypes = new HashSet<>();

    private Session session;

    IncrementalChecker(Supplier<Session> sessions) {
        this.sessions = sessions;
        this.session = sessions.get();
    }

    public CheckedSections check(Sections file) {
        return DeepStack.call(() -> checkOrStartAgain(file));
    }

    /** The session counts the work on all versions against the limits, so only a new one can tell if this is past them. */
    private synchronized CheckedSections checkOrStartAgain(Sections file) {
        boolean isFirst = memos.isEmpty();
        TopLevel top = join(file);
        if (!top.isComplete() && !isFirst) {
            session = sessions.get();
            memos.clear();
            top = join(file);
        }
        List<Diagnostic> errors = file.errors();
        List<Diagnostic> found = Each.map(
                Each.concat(
                        Precision.errors(
                                file.list().stream()
                                        .flatMap(section -> section.statements().stream())
                                        .findFirst(),
                                file.list().stream().flatMap(section -> memo(section).declarations.stream())),
                        session.diagnostics(top, file.file(), errors.isEmpty())),
                diagnostic -> diagnostic.mapSpans(file::place));
        return new CheckedSections(
                file, top.sections(), Diagnostic.inOrder(Each.concat(errors, found)), session.inputs(), this::namesAt);
    }

    private TopLevel join(Sections file) {
        graph.update(file.list());
        Above functions =
                new Above(Session.defsIn(file.list().stream().flatMap(section -> memo(section).declarations.stream())));
        long stamp = declarations.first(functions.defsInFile);
        TopLevel top = new TopLevel();
        for (int i = 0; i < file.list().size() && top.isComplete(); i++) {
            Section section = file.list().get(i);
            LinkedSection linked = link(
                    section,
                    functions,
                    stamp,
                    Each.map(graph.sources(section), source -> top.sections().get(graph.position(source))));
            top.add(linked);
            if (linked.checked().declaresMoreThanValues()) {
                functions.addFunctions(linked.checked());
                stamp = declarations.next(linked.checked());
            }
            if (!linked.checked().additions().isEmpty() && learnNamesIn(functions.vocabulary)) {
                return join(file);
            }
        }
        return top;
    }

    /** True if some are new. The sections that use named types may then read other values than was thought. */
    private boolean learnNamesIn(Vocabulary vocabulary) {
        if (!inNamedTypes.addAll(vocabulary.types().values().stream()
                .flatMap(List::stream)
                .flatMap(SectionNames::inTypes)
                .toList())) {
            return false;
        }
        memos.values().removeIf(memo -> !memo.names.types().isEmpty());
        graph = new SectionGraph(section -> memo(section).names);
        return true;
    }

    private Memo memo(Section section) {
        return memos.computeIfAbsent(
                section,
                _ -> new Memo(
                        SectionNames.of(section.statements(), inNamedTypes),
                        section.statements().stream()
                                .filter(statement ->
                                        statement instanceof Stmt.Def || statement instanceof Stmt.Precision)
                                .toList(),
                        new ArrayList<>()));
    }

    private LinkedSection link(Section section, Above functions, long stamp, List<CheckedSection> sources) {
        Memo memo = memo(section);
        // Most sections have the very same sources as before, and then no value needs a look.
        Result result = take(
                        memo,
                        kept -> kept.linked.sources().equals(sources)
                                && (kept.stamp == stamp || functions.hasFunctionsOf(kept.seen, memo.names)))
                .map(kept -> new Result(kept.seen, kept.linked, stamp))
                .orElseGet(() -> {
                    Above seen = functions.seenBy(memo.names, sources);
                    CheckedSection checked = take(memo, kept -> seen.looksLike(kept.seen, memo.names))
                            .map(kept -> kept.linked.checked())
                            .orElseGet(() -> session.check(section, seen, Purpose.TOOLS, FileContext.Probe.NONE));
                    return new Result(seen, LinkedSection.of(checked, sources, seen), stamp);
                });
        if (result.linked.checked().isComplete()) {
            memo.results.addFirst(result);
        }
        if (memo.results.size() > RESULTS_KEPT) {
            memo.results.removeLast();
        }
        return result.linked;
    }

    private static Optional<Result> take(Memo memo, Predicate<Result> fits) {
        int found = Iterables.indexOf(memo.results, fits::test);
        return found < 0 ? Optional.empty() : Optional.of(memo.results.remove(found));
    }

    /** Checks the section at the offset once more, below all that is above it, and looks into the scope on the way. */
    private synchronized List<Binding> namesAt(
            Sections file, List<CheckedSection> checked, int offset, Predicate<String> tensors, int limit) {
        int position = file.at(offset);
        List<CheckedSection> sources = checked.stream().limit(position).toList();
        Set<String> read = memo(file.list().get(position)).names.values();
        Above above = new Above(Map.of());
        sources.forEach(above::addFunctions);
        graph.update(file.list());
        Set<Section> suppliers = Set.copyOf(graph.sources(file.list().get(position)));
        int room = limit;
        for (int i = sources.size() - 1; i >= 0; i--) {
            CheckedSection source = sources.get(i);
            // A long file has very many names, so most are ruled out by their text alone.
            boolean mayBeNeeded =
                    source.exportsNumbers() || suppliers.contains(file.list().get(i));
            if (room == 0 && !mayBeNeeded) {
                continue;
            }
            for (String name : source.exports().sequencedKeySet().reversed()) {
                boolean passes = room > 0 && tensors.test(name);
                if (!passes && !mayBeNeeded) {
                    continue;
                }
                Binding export = requireNonNull(source.exports().get(name));
                boolean isNumber = CheckedSection.isNumber(export);
                if ((passes || isNumber || read.contains(name))
                        && graph.nearestBinder(
                                        name,
                                        file.list().get(position),
                                        at -> at < sources.size()
                                                && sources.get(at).exports().containsKey(name))
                                == i) {
                    above.values.putFirst(name, export);
                    room -= passes && !isNumber ? 1 : 0;
                }
            }
        }
        int local = offset - file.relocation(position).shift();
        List<List<Binding>> found = new ArrayList<>(List.of(List.of()));
        session.check(file.list().get(position), above, Purpose.TESTING, (scope, from, to) -> {
            if (from <= local && local <= to) {
                found.add(scope.visible());
            }
        });
        return found.getLast();
    }
}
