package org.mg.debug.dap;

import static com.google.common.base.Strings.nullToEmpty;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.lsp4j.debug.BreakpointEventArguments;
import org.eclipse.lsp4j.debug.BreakpointEventArgumentsReason;
import org.eclipse.lsp4j.debug.ExceptionBreakpointsFilter;
import org.eclipse.lsp4j.debug.SetBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetBreakpointsResponse;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.jspecify.annotations.Nullable;
import org.mg.debug.run.Breakpoint;
import org.mg.debug.run.Breakpoints;
import org.mg.debug.run.Debugger;
import org.mg.dsl.util.Each;

/** Where the client wants stops. It may say so before it launches a program. */
final class BreakpointRequests {
    private static final String FAILURES = "failures";
    private static final String NAN = "nan";

    private final Map<Path, List<Breakpoint>> early = new HashMap<>();
    private Set<String> filters = Set.of(FAILURES, NAN);
    private int count;
    private @Nullable Debugger debugger;

    static ExceptionBreakpointsFilter[] offeredFilters() {
        return new ExceptionBreakpointsFilter[] {
            filter(FAILURES, "Failed checks and assertions"), filter(NAN, "The first NaN")
        };
    }

    private static ExceptionBreakpointsFilter filter(String name, String label) {
        ExceptionBreakpointsFilter filter = new ExceptionBreakpointsFilter();
        filter.setFilter(name);
        filter.setLabel(label);
        filter.setDefault_(true);
        return filter;
    }

    /** Hands on what was set before the launch, and tells the client where that has landed. */
    void attach(Debugger launched, Numbering numbering, IDebugProtocolClient client) {
        debugger = launched;
        applyFilters();
        early.forEach((file, wanted) -> place(file, wanted, numbering).forEach(placed -> {
            BreakpointEventArguments event = new BreakpointEventArguments();
            event.setReason(BreakpointEventArgumentsReason.CHANGED);
            event.setBreakpoint(placed);
            client.breakpoint(event);
        }));
    }

    SetBreakpointsResponse set(SetBreakpointsArguments arguments, Numbering numbering) {
        Path file = numbering.path(arguments.getSource());
        List<Breakpoint> wanted = Stream.ofNullable(arguments.getBreakpoints())
                .flatMap(Stream::of)
                .map(given -> new Breakpoint(
                        ++count,
                        numbering.ourLine(given.getLine()),
                        nullToEmpty(given.getCondition()),
                        nullToEmpty(given.getHitCondition()),
                        nullToEmpty(given.getLogMessage())))
                .toList();
        if (debugger == null) {
            early.put(file, wanted);
        }
        SetBreakpointsResponse response = new SetBreakpointsResponse();
        response.setBreakpoints(place(file, wanted, numbering).toArray(org.eclipse.lsp4j.debug.Breakpoint[]::new));
        return response;
    }

    private List<org.eclipse.lsp4j.debug.Breakpoint> place(Path file, List<Breakpoint> wanted, Numbering numbering) {
        List<Breakpoints.Placement> placements = debugger != null
                ? debugger.breakpoints().set(file, wanted)
                : Each.map(
                        wanted,
                        one -> new Breakpoints.Placement(one, one.line(), Optional.of("nothing is being debugged")));
        return Each.map(placements, placement -> {
            var placed = new org.eclipse.lsp4j.debug.Breakpoint();
            placed.setId(placement.breakpoint().id());
            placed.setLine(numbering.theirLine(placement.line()));
            placed.setVerified(placement.problem().isEmpty());
            placement.problem().ifPresent(placed::setMessage);
            return placed;
        });
    }

    void setFilters(String[] names) {
        filters = Set.copyOf(List.of(names));
        applyFilters();
    }

    private void applyFilters() {
        if (debugger != null) {
            debugger.stopAt(filters.contains(FAILURES), filters.contains(NAN));
        }
    }
}
