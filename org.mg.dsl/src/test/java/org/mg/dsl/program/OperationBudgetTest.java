package org.mg.dsl.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;

class OperationBudgetTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3600 | 10000000 | 10 million operations
            1000 | 3276800  | 3,276,800 operations, for a Java heap of 1,000 MiB
            """)
    void theLimitIsTenMillionOrWhatTheHeapHolds(long mebibytes, long allowed, String limit) {
        OperationBudget budget = new OperationBudget(mebibytes << 20);
        assertThat(Stream.generate(budget::spend).takeWhile(fits -> fits).count())
                .isEqualTo(allowed);
        assertThat(budget.refusal(new Span(SourceFile.of(Path.of("a.mg"), ""), 0, 0))
                        .message())
                .isEqualTo("the program is past the limit of " + limit);
    }
}
