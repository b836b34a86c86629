package org.mg.dsl.program;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.stream.LongStream;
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
        Span span = new Span(SourceFile.of(Path.of("a.mg"), ""), 0, 0);
        LongStream.range(0, allowed).forEach(_ -> budget.spend(span));
        assertThatThrownBy(() -> budget.spend(span))
                .isInstanceOf(LimitException.class)
                .hasMessage("the program is past the limit of " + limit);
    }
}
