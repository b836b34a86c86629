package org.mg.simulator.machine;

import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** What a decoded instruction does. */
@FunctionalInterface
public interface Action {
    /** {@code lanes} is the mask of active lanes, and is never 0. */
    void run(Warp warp, int lanes);

    /** One action that runs {@code action(0)} to {@code action(count - 1)} in order. */
    static Action each(int count, IntFunction<Action> action) {
        return IntStream.range(0, count).mapToObj(action).reduce(Action::then).orElse((_, _) -> {});
    }

    default Action then(Action next) {
        return (warp, lanes) -> {
            run(warp, lanes);
            next.run(warp, lanes);
        };
    }
}
