package org.mg.dsl.util;

import java.util.concurrent.CancellationException;

/** Lets long work be cancelled. */
public final class Interruption {
    private Interruption() {}

    public static void check() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }
}
