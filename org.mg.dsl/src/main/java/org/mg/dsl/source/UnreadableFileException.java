package org.mg.dsl.source;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;
import java.util.regex.Pattern;

/** A file that cannot be used. The message gives the reason, without the file's name. */
public class UnreadableFileException extends Exception {
    private static final long serialVersionUID = 1;

    private static final Pattern STARTING_A_PROGRAM = Pattern.compile("error: \\d+ \\((.+)\\)");

    private final String reason;

    public UnreadableFileException(String reason) {
        super(reason);
        this.reason = reason;
    }

    public UnreadableFileException(IOException cause) {
        this(describe(cause));
        initCause(cause);
    }

    public String reason() {
        return reason;
    }

    /** The operating system's complaint in plain words, without the path. */
    public static String describe(IOException failure) {
        return switch (failure) {
            case NoSuchFileException _ -> "no such file or folder";
            case AccessDeniedException _ -> "permission denied";
            case FileAlreadyExistsException _ -> "a file of that name is in the way";
            case FileSystemException e
            when e.getReason() != null -> e.getReason().toLowerCase(Locale.ROOT);
            default ->
                STARTING_A_PROGRAM
                        .matcher(String.valueOf(failure.getMessage()))
                        .results()
                        .map(found -> found.group(1).toLowerCase(Locale.ROOT))
                        .findFirst()
                        .orElse(String.valueOf(failure.getMessage()));
        };
    }
}
