package org.mg.debug.run;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mg.debug.values.Shown;
import org.mg.dsl.check.body.Site;
import org.mg.runtime.Capture;

/** Follows a run from probe to probe. A run is deterministic, so the count of probes so far names a moment in any run. */
final class CallStack {
    private @Nullable Frame top;

    /** While the latest probe is a return's: the results, as a frame above the caller's. */
    private @Nullable Frame returned;

    private long moment;

    void reach(Site site, List<Capture> values) {
        moment++;
        forgetResults();
        if (site.kind() == Site.Kind.RETURN) {
            pop();
            returned = new Frame(top, site);
            returned.reach(site, values);
            return;
        }
        Frame frame = site.isEntry() ? new Frame(top, site) : requireNonNull(top);
        top = frame;
        frame.reach(site, values);
        if (startsStatement(site)) {
            frame.beforeLatest = frame.latest;
            frame.latest = moment;
        }
    }

    /** Where breakpoints and steps stop. A loop is a statement once for each iteration. */
    static boolean startsStatement(Site site) {
        return site.kind() == Site.Kind.STATEMENT || site.kind() == Site.Kind.ITERATION;
    }

    long moment() {
        return moment;
    }

    /** Empty before the first probe. */
    Optional<Frame> top() {
        return Optional.ofNullable(top);
    }

    int depth() {
        return top == null ? 0 : top.depth();
    }

    SequencedMap<String, Shown> results() {
        return returned == null
                ? new LinkedHashMap<>()
                : returned.shown(returned.site().news().bindings());
    }

    /** The start of the statement before, in this frame or else in a caller; or of this statement, if it has begun. */
    long momentBefore(boolean hasBegun) {
        long own = top == null ? 0 : hasBegun || returned != null ? top.latest : top.beforeLatest;
        return own > 0
                ? own
                : Stream.iterate(
                                top().flatMap(Frame::caller),
                                Optional::isPresent,
                                outer -> outer.flatMap(Frame::caller))
                        .mapToLong(outer -> outer.orElseThrow().latest)
                        .filter(start -> start > 0)
                        .findFirst()
                        .orElse(0);
    }

    void clear() {
        forgetResults();
        while (top != null) {
            pop();
        }
        moment = 0;
    }

    private void pop() {
        requireNonNull(top).end();
        top = top.caller().orElse(null);
    }

    private void forgetResults() {
        if (returned != null) {
            returned.end();
            returned = null;
        }
    }
}
