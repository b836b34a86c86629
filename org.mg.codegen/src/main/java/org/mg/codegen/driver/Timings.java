package org.mg.codegen.driver;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.mg.dsl.util.Interruption;

/** How long each step took, for {@code --time}. */
public final class Timings {
    private final Map<String, Duration> steps = new LinkedHashMap<>();

    public <T> T measure(String step, Supplier<T> work) {
        Interruption.check();
        long start = System.nanoTime();
        try {
            return work.get();
        } finally {
            steps.merge(step, Duration.ofNanos(System.nanoTime() - start), Duration::plus);
        }
    }

    public void measure(String step, Runnable work) {
        measure(step, () -> {
            work.run();
            return step;
        });
    }

    public Map<String, Duration> steps() {
        return Collections.unmodifiableMap(steps);
    }
}
