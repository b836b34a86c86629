package org.mg.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.mg.dsl.source.UnreadableFileException;

/** Ends a command with a status, and with one line on standard error unless the message is empty. */
final class Exit extends RuntimeException {
    static final int OK = 0;
    static final int COMPILE_ERRORS = 1;
    static final int FAILED_TESTS = 1;
    static final int USAGE = 2;
    static final int BUG = 70;
    static final int FAILED_CHECK = 134;

    /** What a shell reports for a program whose reader has gone. */
    static final int BROKEN_PIPE = 141;

    private static final long serialVersionUID = 1;

    private final int status;

    private final String details;

    private Exit(int status, String message, String details) {
        super(message);
        this.status = status;
        this.details = details;
    }

    static Exit usage(String message) {
        return usage(message, "");
    }

    /** With lines that follow the message. */
    static Exit usage(String message, String details) {
        return new Exit(USAGE, message, details);
    }

    /** For errors that have been shown already. */
    static Exit compileErrors() {
        return new Exit(COMPILE_ERRORS, "", "");
    }

    static Exit cannotWrite(Path path, IOException cause) {
        return usage("cannot write " + path + ": " + UnreadableFileException.describe(cause));
    }

    int status() {
        return status;
    }

    String details() {
        return details;
    }
}
