package org.mg.dsl.data.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.CharStreams;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadAheadTest {
    private static String text(int length) {
        return "0123456".repeat(length / 7 + 1).substring(0, length);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 1 << 18, 1_000_000})
    void givesTheWholeText(int length) throws IOException {
        try (Reader reader = new ReadAhead(new StringReader(text(length)))) {
            assertThat(CharStreams.toString(reader)).isEqualTo(text(length));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 1 << 18, 1_000_000})
    void failsOnlyAfterTheTextBeforeTheFailure(int length) throws IOException {
        IOException failure = new IOException("it is cut short");
        Reader failing = new FilterReader(new StringReader(text(length))) {
            @Override
            public int read(char[] into, int offset, int most) throws IOException {
                int count = super.read(into, offset, most);
                if (count < 0) {
                    throw failure;
                }
                return count;
            }
        };
        StringWriter read = new StringWriter();
        try (Reader reader = new ReadAhead(failing)) {
            assertThatThrownBy(() -> reader.transferTo(read)).isSameAs(failure);
        }
        assertThat(read.toString()).isEqualTo(text(length));
    }
}
