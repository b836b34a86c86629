package org.mg.dsl.ui.server;

import static java.util.Objects.requireNonNullElse;

/** A request failed, or the server was not there to answer it. The message is for the user. */
public final class ServerException extends Exception {
    private static final long serialVersionUID = 1;

    public ServerException(String message) {
        super(message);
    }

    public static String describe(Throwable failure) {
        return requireNonNullElse(failure.getMessage(), failure.toString());
    }
}
