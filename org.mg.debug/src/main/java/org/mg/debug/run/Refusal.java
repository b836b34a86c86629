package org.mg.debug.run;

/** What was asked of the debugger cannot be done. The message is for the user. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Refusal(String message) {
        super(message, null, false, false);
    }
}
