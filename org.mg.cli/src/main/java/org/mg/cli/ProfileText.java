package org.mg.cli;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;

/** The lines that took the most time, as {@code mgc run --profile} shows them. */
final class ProfileText {
    private static final int MAX_LINES = 20;
    private static final int MAX_QUOTED = 90;

    private ProfileText() {}

    /** For an editor: each line that took any time, a tab, and its share from 0 to 1. */
    static String shares(long[] nanoseconds) {
        double total = (double) LongStream.of(nanoseconds).skip(1).sum();
        return IntStream.range(1, nanoseconds.length)
                .filter(line -> nanoseconds[line] > 0)
                .mapToObj(line -> line + "\t" + (double) nanoseconds[line] / total + "\n")
                .collect(joining());
    }

    /** @param nanoseconds by line, from 1 */
    static String of(SourceFile file, long[] nanoseconds) {
        double total = (double) Math.max(1, LongStream.of(nanoseconds).skip(1).sum());
        String rows = IntStream.range(1, nanoseconds.length)
                .filter(line -> nanoseconds[line] > 0)
                .boxed()
                .sorted(Comparator.comparingLong(line -> -nanoseconds[line]))
                .limit(MAX_LINES)
                .map(line -> String.format(
                        Locale.ROOT,
                        "%10.3f %5.1f%% %6d  %s%n",
                        (double) nanoseconds[line] / 1e6,
                        100 * (double) nanoseconds[line] / total,
                        line,
                        new Span(file, file.lineStart(line - 1), file.lineEnd(line - 1))
                                .excerpt(MAX_QUOTED)
                                .strip()))
                .collect(joining());
        return String.format(Locale.ROOT, "%10s %6s %6s%n%s%10.3f in all%n", "ms", "share", "line", rows, total / 1e6);
    }
}
