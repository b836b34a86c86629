package org.mg.dsl.ui.server;

import static java.util.Objects.requireNonNullElse;

import java.util.concurrent.CompletionException;

/** A request failed, or the server was not there to answer it. The message is for the user. */
public final class ServerException extends Exception {
    private static final long serialVersionUID = 1;

    public ServerException(String message) {
        super(message);
    }

    public static String describe(Throwable failure) {
        return failure instanceof CompletionException && failure.getCause() != null
                ? describe(failure.getCause())
                : requireNonNullElse(failure.getMessage(), failure.toString());
    }
}
