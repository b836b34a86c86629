package org.mg.simulator.machine;

import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** What a decoded instruction does. */
@FunctionalInterface
public interface Action {
    /** The lanes that take part are the set bits, and there is at least one. */
    void run(Warp warp, int lanes);

    /** The actions numbered from 0, in turn. */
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
