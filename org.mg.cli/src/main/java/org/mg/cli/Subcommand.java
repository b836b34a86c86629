package org.mg.cli;

/** What follows {@code mgc}. */
interface Subcommand {
    /** Gives the exit status. */
    int run();
}
