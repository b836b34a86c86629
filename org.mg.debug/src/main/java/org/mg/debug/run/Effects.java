package org.mg.debug.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.mg.dsl.program.Step;
import org.mg.runtime.Capture;

/**
 * Lets each print and each save happen once, however often the program is run again. If the program saves, what it loads
 * is remembered too, since the file may be another by the next run.
 */
final class Effects {
    /** A file holds the same until the next save. */
    private record Source(String path, String member, long savesBefore) {}

    private final boolean remembersLoads;
    private final Map<Source, Capture> loads = new HashMap<>();
    private long done;
    private long seen;
    private long saves;

    Effects(Debuggee debuggee) {
        List<Step> found = new ArrayList<>();
        debuggee.walk(step -> {
            if (step instanceof Step.Save) {
                found.add(step);
            }
        });
        this.remembersLoads = !found.isEmpty();
    }

    void restart() {
        seen = 0;
        saves = 0;
    }

    boolean isNewPrint() {
        boolean isNew = ++seen > done;
        done = Math.max(done, seen);
        return isNew;
    }

    boolean isNewSave() {
        saves++;
        return isNewPrint();
    }

    Optional<Capture> recall(String path, String member) {
        return Optional.ofNullable(loads.get(new Source(path, member, saves)));
    }

    void loaded(String path, String member, Capture contents) {
        if (remembersLoads) {
            loads.put(new Source(path, member, saves), contents);
        } else {
            contents.discard();
        }
    }
}
