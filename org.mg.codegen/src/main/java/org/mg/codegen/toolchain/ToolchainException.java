package org.mg.codegen.toolchain;

import java.io.IOException;
import org.mg.dsl.source.UnreadableFileException;

/** The machine lacks something that compiling needs. The message says what. */
public final class ToolchainException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ToolchainException(String message) {
        super(message);
    }

    public ToolchainException(String action, IOException cause) {
        super(action + ": " + UnreadableFileException.describe(cause), cause);
    }
}
