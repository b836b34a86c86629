package org.mg.dsl.source;

import java.util.function.Supplier;

/** How the code that is being written was reached, from the loop or the function that it goes into. */
public final class CurrentCallers {
    private Callers chain = Callers.NONE;

    public Callers get() {
        return chain;
    }

    /** Runs work whose code has these callers, outside its own. */
    public <T> T reachedThrough(Callers callers, Supplier<T> work) {
        Callers outer = chain;
        chain = callers;
        try {
            return work.get();
        } finally {
            chain = outer;
        }
    }
}
