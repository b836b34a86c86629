package org.mg.debug.run;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;

/** Reads the places in a run-time failure's message. */
public final class FailurePlace {
    private static final Pattern PLACE = Pattern.compile("(?m)^  (?:at|in .*? at) (.+?):(\\d+):(\\d+)(?=: |,|$)");

    private FailurePlace() {}

    /** The innermost that is in one of these files. */
    public static Optional<Span> in(String message, Stream<SourceFile> files) {
        Map<String, SourceFile> byName =
                files.collect(Collectors.toMap(SourceFile::name, file -> file, (first, _) -> first));
        return PLACE.matcher(message)
                .results()
                .flatMap(place -> Stream.ofNullable(byName.get(place.group(1))).map(file -> {
                    int offset =
                            file.offsetOf(Integer.parseInt(place.group(2)) - 1, Integer.parseInt(place.group(3)) - 1);
                    return new Span(file, offset, offset);
                }))
                .findFirst();
    }
}
