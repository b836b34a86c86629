package org.mg.debug.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.mg.dsl.check.body.Site;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** Puts breakpoints on the sites of their statements. An editor's thread sets them while the program's reads them. */
public final class Breakpoints {
    /** Where a breakpoint has gone, or why it will not be hit. */
    public record Placement(Breakpoint breakpoint, int line, Optional<String> problem) {}

    private final Debuggee debuggee;
    private final Watches watches;
    private final Set<Site> reachable;
    private final Map<Site, List<Breakpoint>> bySite = new ConcurrentHashMap<>();

    Breakpoints(Debuggee debuggee, Watches watches) {
        this.debuggee = debuggee;
        this.watches = watches;
        this.reachable = debuggee.reachableSites();
    }

    List<Breakpoint> at(Site site) {
        return bySite.getOrDefault(site, List.of());
    }

    /** Replaces those of the file. */
    public List<Placement> set(Path file, List<Breakpoint> wanted) {
        Path real = SourceFile.realPath(file);
        Map<SourceFile, Boolean> isIt = new HashMap<>();
        List<Site> statements = debuggee.sites().stream()
                .filter(CallStack::startsStatement)
                .filter(site -> isIt.computeIfAbsent(
                        site.span().file(),
                        source -> source.path().map(SourceFile::realPath).equals(Optional.of(real))))
                .toList();
        Map<Site, List<Breakpoint>> placed = new HashMap<>();
        List<Placement> placements = Each.map(wanted, breakpoint -> place(breakpoint, statements, placed));
        bySite.putAll(placed);
        statements.stream().filter(site -> !placed.containsKey(site)).forEach(bySite::remove);
        return placements;
    }

    /** On the statement that holds its line, or else on the next one. */
    private Placement place(Breakpoint breakpoint, List<Site> statements, Map<Site, List<Breakpoint>> placed) {
        int line = statements.stream()
                .map(Site::span)
                .filter(span -> span.file().lineOf(span.end()) + 1 >= breakpoint.line())
                .mapToInt(Span::line)
                .min()
                .orElse(breakpoint.line());
        List<Site> sites = statements.stream()
                .filter(site -> site.span().line() == line && reachable.contains(site))
                .toList();
        if (sites.isEmpty()) {
            return new Placement(breakpoint, breakpoint.line(), Optional.of("this run has no statement here"));
        }
        try {
            breakpoint.actsOn(1);
            if (!breakpoint.condition().isBlank()) {
                watches.check(sites.getFirst(), breakpoint.condition());
            }
        } catch (Refusal refusal) {
            return new Placement(breakpoint, line, Optional.ofNullable(refusal.getMessage()));
        }
        sites.forEach(
                site -> placed.computeIfAbsent(site, _ -> new ArrayList<>()).add(breakpoint));
        return new Placement(breakpoint, line, Optional.empty());
    }
}
