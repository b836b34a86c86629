package org.mg.dsl.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.google.common.primitives.ImmutableDoubleArray;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.dsl.source.UnreadableFileException;

class CsvReaderTest {
    private static final Table SAMPLE = table(2, 1.5, -2, 3000, 4.25);

    @TempDir
    Path folder;

    private static Table table(int columns, double... values) {
        return new Table(values.length / columns, columns, ImmutableDoubleArray.copyOf(values));
    }

    private Table read(String text) throws IOException, UnreadableFileException {
        return CsvReader.read(Files.writeString(folder.resolve("data.csv"), text));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1.5,-2\n3000,4.25\n",
                "1.5,-2\r\n3000,4.25\r\n\032",
                "1.5,-2\r3000,4.25",
                "1.5, -2\n3000,\t4.25",
                "1.5;-2\n3000;4.25",
                "1,5;-2\n3.000;4,25",
                "1,5\t-2\n3 000\t4,25",
                "1,5 -2\n3000 4,25",
                "  1.5    -2\n 3000 \t 4.25  ",
                "| a | b |\n|---|---|\n| 1.5 | -2 |\n| 3000 | 4.25 |",
                "\"1.5\", \"-2\"\n\"3,000\",\"4.25\"",
                "\"1,5\",-2\n3000,\"4,25\"",
                "1.5;\u22122\n3'000;4.25",
                "１．５,-2\n3000,4.25",
                "+15e-1,-2.\n3.0D+03,.425E1",
                "sep=;\n1,5;-2\n3000;4,25",
                "x1,O2\n1.5,-2\n3000,4.25",
                "\"mass,\nnet\",b\n1.5,-2\n3000,4.25",
                "Results, final, 2024\nSamples,2\n\na,b\nkg,m\n1.5,-2\n3000,4.25",
                "Run 7\n1.5,-2\n3000,4.25",
                "net mass  top speed\n1.5 -2\n3000 4.25",
                "# a, \"b\n1.5,-2 # first\n% note\n// 7,8\n\"# c, d\",\n3000,4.25",
                "```csv\n1.5,-2\n3000,4.25\n```",
                "\n1.5,-2,\n,,\n  \n3000,4.25,\n\n",
                "Title;;\n;a;b\n;1,5;-2\n;3000;4,25"
            })
    void readsEveryFormOfOneTable(String text) throws Exception {
        assertThat(read(text)).isEqualTo(SAMPLE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void keepsTheRowAfterAByteOrderMark(String charset) throws Exception {
        Path file = Files.writeString(folder.resolve("a.txt"), "\uFEFF1.5\t-2\n3000\t4.25", Charset.forName(charset));
        assertThat(CsvReader.read(file)).isEqualTo(SAMPLE);
    }

    static Stream<Arguments> closeCalls() {
        return Stream.of(
                arguments("7", table(1, 7)),
                arguments("1,2\n3,4", table(2, 1, 2, 3, 4)),
                arguments("1,2\t\n3,4\t", table(2, 1, 2, 3, 4)),
                arguments("0,1\n1,0", table(2, 0, 1, 1, 0)),
                arguments("255,128,100", table(3, 255, 128, 100)),
                arguments("a,b\n1,234\n5,678", table(2, 1, 234, 5, 678)),
                arguments("sep=,\n1,234\n5,678", table(2, 1, 234, 5, 678)),
                arguments("sep=;\nx\n1,5\n2", table(1, 1.5, 2)),
                arguments("1,2340;5,678", table(2, 1.234, 5.678)),
                arguments("1.234\n5.678", table(1, 1.234, 5.678)),
                arguments("Sensor 1\n1.5\n2", table(1, 1.5, 2)),
                arguments("\"12,34,567.5\"", table(1, 1234567.5)),
                arguments(",a\n0,1.5", table(2, 0, 1.5)),
                arguments(
                        "NaN\n-inf\nInfinity\n-0",
                        table(1, Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, -0.0)));
    }

    @ParameterizedTest
    @MethodSource
    void closeCalls(String text, Table expected) throws Exception {
        assertThat(read(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1,2x,3\n4,5,6",
                "l,2,3\n4,5,6",
                "1,,3\n4,5,6",
                ",2,3\n4,5,6",
                "1,2,\n4,5,6",
                "1,2;3\n4,5,6\n7,8,9",
                "1;2;3\n4,5,6\n7,8,9",
                "1.02.0 3.0\n4 5 6",
                "1\t\t3\n4\t5\t6",
                "#N/A,2,3\n4,5,6",
                "NA,NA,NA\n4,5,6",
                "1,2x,3\na,b,c\n4,5,6",
                "1..5\n2",
                "O.5\n2",
                "12kg\n2",
                "about 1.5\n2",
                "\"\"\n2"
            })
    void neverTakesAFaultyFirstRowForAHeader(String text) {
        assertThatThrownBy(() -> read(text)).hasMessageStartingWith("line 1, column ");
        assertThatThrownBy(() -> read("# note\n\n" + text)).hasMessageStartingWith("line 3, column ");
    }

    static Stream<Arguments> refusals() {
        return Stream.of(
                arguments("", "it is empty"),
                arguments("a,b\n", "it holds no numbers"),
                arguments("1,2\r\n\r\n3,1f", "line 3, column 2: '1f' is not a number"),
                arguments("\"a\nb\",c\n1,2\n3,", "line 4, column 2: the cell is empty"),
                arguments("1,2\n#DIV/0!,4", "line 2, column 1: '#DIV/0!' is not"),
                arguments("1\n\"\"\n3", "line 2, column 1: the cell is empty"),
                arguments("mass\nabout 2\n3", "line 2, column 1: 'about 2' is not"),
                arguments("id;name\n1,5;Alice\n2,5;Bob", "line 2, column 2: 'Alice' is not"),
                arguments("1,2,3\n4,5", "line 2, column 3: the row ends at column 2, but line 1 at column 3"),
                arguments("1,2\n3,4,5", "line 2, column 3: the row ends at column 3, but line 1 at column 2"),
                arguments("a,b\n1,5,2,5", "line 2, column 3: the row ends at column 4, but the header in line 1"),
                arguments("1,2\n\"3,4\n", "line 2: a quote is opened and never closed"),
                arguments("1.5;2,5", "line 1, column 2: '2,5' and '1.5' (line 1, column 1) have different decimal"),
                arguments("7;1,234", "line 1, column 2: '1,234' could be 1.234 or 1234"),
                arguments("7;1.234", "line 1, column 2: '1.234' could be 1.234 or 1234"),
                arguments("1,234\n5,678", "line 1, column 1: '1,234' could be one number or 2 columns"),
                arguments("price\n1,5\n2,25", "line 2, column 1: '1,5' could be one number or 2 columns"),
                arguments("1,5\n2,05", "line 1, column 1: '1,5' could be one number or 2 columns"),
                arguments("1 000\n2 500", "line 1, column 1: '1 000' could be one number or 2 columns"),
                arguments("0,1\n0.5,0.25", "line 1, column 1: the row could be data or the numbers of the columns"),
                arguments("a,b\n1,5 200", "line 2, column 1: the commas could be decimal marks, or separators"),
                arguments("a\tb\n1\t\n2\t3", "line 2, column 2: the cell is empty"),
                arguments("sep=x\n1x2", "line 1, column 1: the separator must be"));
    }

    @ParameterizedTest
    @MethodSource
    void refusals(String text, String reason) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(UnreadableFileException.class)
                .hasMessageStartingWith(reason);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,5;", "\"1,5\";", "\"1,5\",", "15e-1, ", "1,5 ", "1.50\t"})
    void findsTheSeparatorOfLongLines(String cell) throws Exception {
        Table table = read((cell.repeat(999) + "1\n").repeat(2));
        assertThat(table.columns()).isEqualTo(1000);
        assertThat(table.values().get(1000)).isEqualTo(1.5);
    }

    @Test
    void suggestsNpyForAHugeFile() throws IOException {
        Path path = folder.resolve("huge.csv");
        try (RandomAccessFile sparse = new RandomAccessFile(path.toFile(), "rw")) {
            sparse.setLength((256 << 20) + 1);
        }
        assertThatThrownBy(() -> CsvReader.read(path)).hasMessageContainingAll("256 MiB", ".npy");
    }
}
