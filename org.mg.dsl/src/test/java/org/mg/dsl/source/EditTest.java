package org.mg.dsl.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EditTest {
    @ParameterizedTest
    @ValueSource(strings = {"", "x", "\n", "\r", "\r\n", "\nx\r"})
    void anEditAnywhereLeavesTheLinesOfAFreshFile(String text) {
        SourceFile file = SourceFile.of(Path.of("a.mg"), "\na\r\n\rb\n\nc\r\r\nd\n");
        for (int start = 0; start <= file.text().length(); start++) {
            for (int end = start; end <= file.text().length(); end++) {
                SourceFile edited = Edit.apply(file, List.of(new Edit(new Span(file, start, end), text)));

                assertThat(lines(edited)).isEqualTo(lines(file.withText(edited.text())));
            }
        }
    }

    /** The line of each offset. */
    private static List<Integer> lines(SourceFile file) {
        return IntStream.rangeClosed(0, file.text().length())
                .mapToObj(file::lineOf)
                .toList();
    }
}
