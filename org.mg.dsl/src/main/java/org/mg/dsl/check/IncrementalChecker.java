package org.mg.dsl.check;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.mg.dsl.check.body.FileContext;
import org.mg.dsl.check.scope.Binding;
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

    private record Result(Above above, CheckedSection checked) {}

    /** What is kept for a section, with the results from the latest used to the earliest. */
    private record Memo(FreeNames names, List<Stmt> defs, List<Result> results) {}

    private final Supplier<Session> sessions;
    private final Map<Section, Memo> memos = new WeakHashMap<>();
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
                session.diagnostics(top, file.file(), errors.isEmpty()),
                diagnostic -> diagnostic.mapSpans(file::place));
        return new CheckedSections(
                file, top.sections(), Diagnostic.inOrder(Each.concat(errors, found)), session.inputs(), this::namesAt);
    }

    private TopLevel join(Sections file) {
        TopLevel top = emptyTopLevel(file);
        for (int i = 0; i < file.list().size() && top.isComplete(); i++) {
            top.add(result(file.list().get(i), top.above()));
        }
        return top;
    }

    private TopLevel emptyTopLevel(Sections file) {
        return new TopLevel(
                Session.defsIn(file.list().stream().flatMap(section -> memo(section).defs.stream())),
                file.list().stream()
                        .mapToInt(section -> section.statements().size())
                        .sum());
    }

    private Memo memo(Section section) {
        return memos.computeIfAbsent(
                section,
                _ -> new Memo(
                        FreeNames.of(section.statements()),
                        section.statements().stream()
                                .filter(Stmt.Def.class::isInstance)
                                .toList(),
                        new ArrayList<>()));
    }

    private CheckedSection result(Section section, Above above) {
        Memo memo = memo(section);
        for (int i = 0; i < memo.results.size(); i++) {
            if (above.looksLike(memo.results.get(i).above, memo.names)) {
                memo.results.addFirst(memo.results.remove(i));
                return memo.results.getFirst().checked;
            }
        }
        Above seen = above.seenBy(memo.names);
        CheckedSection checked = session.check(section, seen, true, FileContext.Probe.NONE);
        if (checked.isComplete()) {
            memo.results.addFirst(new Result(seen, checked));
        }
        if (memo.results.size() > RESULTS_KEPT) {
            memo.results.removeLast();
        }
        return checked;
    }

    /** Checks the section at the offset once more, below all that is above it, and looks into the scope on the way. */
    private synchronized List<Binding> namesAt(Sections file, List<CheckedSection> checked, int offset) {
        int position = file.at(offset);
        Above above = new Above(Map.of(), new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true));
        checked.stream().limit(position).forEach(above::add);
        int local = offset - file.relocation(position).shift();
        List<List<Binding>> found = new ArrayList<>(List.of(List.of()));
        session.check(file.list().get(position), above, false, (scope, from, to) -> {
            if (from <= local && local <= to) {
                found.add(scope.visible());
            }
        });
        return found.getLast();
    }
}
