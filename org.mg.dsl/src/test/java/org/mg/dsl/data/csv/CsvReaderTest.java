package org.mg.dsl.data.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.google.common.primitives.ImmutableDoubleArray;
import java.io.IOException;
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
import org.mg.dsl.data.table.Checksum;
import org.mg.dsl.data.table.Header;
import org.mg.dsl.data.table.StoredTable;
import org.mg.dsl.data.table.Table;
import org.mg.dsl.data.table.ValueFile;
import org.mg.dsl.source.UnreadableFileException;

class CsvReaderTest {
    /** What {@code load} makes of a file. */
    record Matrix(int columns, ImmutableDoubleArray values, boolean hadRowLabels) {}

    private static final Matrix SAMPLE = table(2, 1.5, -2, 3000, 4.25);

    @TempDir
    Path folder;

    private static Matrix table(int columns, double... values) {
        return new Matrix(columns, ImmutableDoubleArray.copyOf(values), false);
    }

    private static Matrix labelled(Matrix table) {
        return new Matrix(table.columns(), table.values(), true);
    }

    private Matrix read(String text) throws IOException, UnreadableFileException {
        return read(text, Header.UNSTATED);
    }

    private Matrix read(String text, Header header) throws IOException, UnreadableFileException {
        return read(Files.writeString(folder.resolve("data.csv"), text), header);
    }

    private Matrix read(Path file, Header header) throws IOException, UnreadableFileException {
        Path values = Files.createTempFile(folder, "", "");
        try {
            ValueFile.Target target = new ValueFile.Target(values);
            Table table = CsvReader.read(file, header, target);
            assertThat(target.checksum().text()).isEqualTo(Checksum.of(values));
            if (!table.objection().isEmpty()) {
                throw new UnreadableFileException(table.objection());
            }
            return new Matrix(
                    table.columns().size(),
                    new StoredTable(table, values).read(),
                    table.remarks().contains(Table.ROW_LABELS));
        } catch (CsvReader.Refusal refusal) {
            throw new UnreadableFileException(refusal.asMatrix());
        } catch (IOException e) {
            throw new UnreadableFileException(e);
        }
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
                "  \"1.5\" \"-2\"\n  # note\n \"3 000\" 4.25",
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
                "\n,,\n1.5,-2,\n\n  \n3000,4.25,\n,,\n\n,,\n",
                "0,1\n1.5,-2.0\n3e3,4.25",
                "Title\n0;1\n1,5;-2,0\n3000,0;4,25",
                "#0,1\n1.5,-2\n3000,4.25",
                "#id,2024\n1.5,-2\n3000,4.25",
                "# x,y\n1.5,-2\n# one remark\n# a, b, c\n3000,4.25",
                "# x y\n1.5 -2\n# remark\n3000 4.25",
                "a,b\n# kg, m\n1.5,-2\n3000,4.25",
                "id,b\n,kg\n1.5,-2\n3000,4.25",
                ",group\nid,b\n1.5,-2\n3000,4.25",
                "a,b\n----,----\n1.5,-2\n3000,4.25",
                "\"share\n%\",\"\"\"net\"\"\n# of 5\"\n1.5,-2\n3000,4.25",
                "# 5\" wide,\"x\n1.5,-2\n3000,4.25",
                "\"% a\",b\n1.5,-2\n3000,4.25",
                "Title;;\n;a;b\n;1,5;-2\n;3000;4,25"
            })
    void readsEveryFormOfOneTable(String text) throws Exception {
        assertThat(read(text)).isEqualTo(SAMPLE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void keepsTheRowAfterAByteOrderMark(String charset) throws Exception {
        Path file = Files.writeString(folder.resolve("a.txt"), "\uFEFF1.5\t-2\n3000\t4.25", Charset.forName(charset));
        assertThat(read(file, Header.UNSTATED)).isEqualTo(SAMPLE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ",a,b\n0,1.5,-2\n1,3000,4.25",
                ",a,b\n17,1.5,-2\n9007199254740993,3000,4.25",
                ",0,1\n0,1.5,-2\n1,3000,4.25",
                ",0,1\n7,1.5,-2.0\n3,3000.0,4.25",
                ",0,1\nfern,1.5,-2\nivy,3000,4.25",
                ",a,b\nTop 10 cities,1.5,-2\n2,3000,4.25",
                ",a,b\n2024-01-31 10:00:00,1.5,-2\n2024-02-29 10:00:00,3000,4.25",
                ",a,b\n#1,1.5,-2\n% change,3000,4.25",
                ",A,A\n,x,y\n0,1.5,-2\n1,3000,4.25",
                ",a,b\n,kg,\n0,1.5,-2\n1,3000,4.25",
                "Title;;;\n;;a;b\n;fern;1,5;-2\n;moss;3000;4,25",
                "\ta\tb\nNew York\t1.5\t-2\nRome\t3000\t4.25",
                "|    | a | b |\n|---:|--:|--:|\n|  0 | 1.5 | -2 |\n|  1 | 3000 | 4.25 |",
                "     a    b\n0  1.5 -2\n1 3000 4.25",
                "\"\",\"a\",\"b\"\n\"1\",1.5,-2\n\"2\",3000,4.25",
                "\"a\" \"b\"\n\"1\" 1.5 -2\n\"2\" 3000 4.25",
                "\"a\" \"b\"\n\"3\" 1.5 -2\n\"7\" 3000 4.25",
                "\"a\" \"b\"\n\"Mazda RX4\" 1.5 -2\n\"Fiat 128\" 3000 4.25",
                "a\tb\nlow\t1.5\t-2\nhigh\t3000\t4.25",
                "a\tb\t\n1\t1.5\t-2\t\n2\t3000\t4.25\t",
                ",a,b\nShell,1.5,-2\nTotal,3000,4.25",
                "a,b\n1,1.5,-2\n2,3000,4.25"
            })
    void leavesOutRowLabels(String text) throws Exception {
        assertThat(read(text)).isEqualTo(labelled(SAMPLE));
    }

    static Stream<Arguments> theProgramSettlesTwoReadings() {
        return Stream.of(
                arguments("0\n1.5\n2.5", table(1, 1.5, 2.5), table(1, 0, 1.5, 2.5)),
                arguments("0\n1e-07\n2.0", table(1, 1e-7, 2), table(1, 0, 1e-7, 2)),
                arguments("0,1,2\n3,4,5", table(3, 3, 4, 5), table(3, 0, 1, 2, 3, 4, 5)),
                arguments("Title\n0,1\n1,2.5", table(2, 1, 2.5), table(2, 0, 1, 1, 2.5)),
                arguments(" a b\n7 1 2\n3 4 5", labelled(table(2, 1, 2, 4, 5)), table(3, 7, 1, 2, 3, 4, 5)),
                arguments("x\n1,0.5\n2,1.5", labelled(table(1, 0.5, 1.5)), table(2, 1, 0.5, 2, 1.5)));
    }

    @ParameterizedTest
    @MethodSource
    void theProgramSettlesTwoReadings(String text, Matrix withHeader, Matrix without) throws Exception {
        assertThatThrownBy(() -> read(text))
                .hasMessageContainingAll("could be", "load(path, \"header\")", "load(path, \"no header\")");
        assertThat(read(text, Header.PRESENT)).isEqualTo(withHeader);
        assertThat(read(text, Header.ABSENT)).isEqualTo(without);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,b", "2023,2024", "id,2024", "Title\n2023,2024", "# note\n25%,50%", "a,b\nkg,m"})
    void aStatedHeaderTakesNoRowOfData(String header) throws Exception {
        assertThat(read(header + "\n1.5,-2\n3000,4.25", Header.PRESENT)).isEqualTo(SAMPLE);
    }

    @Test
    void aStatementExcusesNoFault() throws Exception {
        assertThat(read(",2023,2024\nfern,1.5,-2\nivy,3000,4.25", Header.PRESENT))
                .isEqualTo(labelled(SAMPLE));
        assertThatThrownBy(() -> read("a,b\n1,2x\n3,4", Header.PRESENT)).hasMessageStartingWith("line 2, column 2");
        assertThatThrownBy(() -> read("1,2\n1,2x\n3,4", Header.PRESENT)).hasMessageStartingWith("line 2, column 2");
        assertThatThrownBy(() -> read("1,2", Header.PRESENT)).hasMessage("it holds no numbers below its header");
        assertThatThrownBy(() -> read("a,b\n1,2", Header.ABSENT)).hasMessageStartingWith("line 1, column 1: 'a'");
        assertThatThrownBy(() -> read(",\n1,2", Header.ABSENT)).hasMessageStartingWith("line 1, column 1: the cell");
    }

    static Stream<Arguments> closeCalls() {
        return Stream.of(
                arguments("7", table(1, 7)),
                arguments("1,2\n3,4", table(2, 1, 2, 3, 4)),
                arguments("1,2\t\n3,4\t", table(2, 1, 2, 3, 4)),
                arguments("0,1", table(2, 0, 1)),
                arguments("0\n1\n2", table(1, 0, 1, 2)),
                arguments("0\n0.5\n1", table(1, 0, 0.5, 1)),
                arguments("0.0\n0.5", table(1, 0, 0.5)),
                arguments("a,b\n0,1\n0.5,1.5", table(2, 0, 1, 0.5, 1.5)),
                arguments("Years\n2023,0.5\n2024,1.5", table(2, 2023, 0.5, 2024, 1.5)),
                arguments("####\n# A title\n####\n1\n# remark\n2", table(1, 1, 2)),
                arguments("9007199254740992\n-18014398509481988", table(1, 0x1p53, -0x1p54 - 4)),
                arguments("1e300\n9.007199254740993e15\n1D22", table(1, 1e300, 0x1p53, 1e22)),
                arguments("255,128,100", table(3, 255, 128, 100)),
                arguments("a,b\n1,234\n5,678", table(2, 1, 234, 5, 678)),
                arguments("sep=,\n1,234\n5,678", table(2, 1, 234, 5, 678)),
                arguments("sep=;\nx\n1,5\n2", table(1, 1.5, 2)),
                arguments("1,2340;5,678", table(2, 1.234, 5.678)),
                arguments("1.234\n5.678", table(1, 1.234, 5.678)),
                arguments("Sensor 1\n1.5\n2", table(1, 1.5, 2)),
                arguments("\"12,34,567.5\"", table(1, 1234567.5)),
                arguments(",a\n0,1.5", labelled(table(1, 1.5))),
                arguments(",0\n0,1\n1,2", labelled(table(1, 1, 2))),
                arguments(",a\nRow 1,5\nRow 2,6", labelled(table(1, 5, 6))),
                arguments("\"x\"\n\"1\" 500\n\"2\" 600", labelled(table(1, 500, 600))),
                arguments(
                        "NaN\n-inf\nInfinity\n-0",
                        table(1, Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, -0.0)));
    }

    @ParameterizedTest
    @MethodSource
    void closeCalls(String text, Matrix expected) throws Exception {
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
                "#¡VALOR!,3\n4,5",
                "#Н/Д,3\n4,5",
                "####,3\n4,5",
                "#1,5,6\n4,5,6",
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
                arguments("a,b\n1.0,2.0\n,\n3.0,4.0", "line 3, column 1: the cell is empty"),
                arguments("a,b\n,\n3.0,4.0", "line 2, column 1: the cell is empty"),
                arguments("1\t2\n\t\n3\t4", "line 2, column 1: the cell is empty"),
                arguments("a,b,c\n,,x\n1,2,3", "line 2, column 1: the cell is empty"),
                arguments("a,b,c\n,x,y\n1,2,3", "line 2, column 1: the cell is empty"),
                arguments("a,b,c\nx,,\n1,2,3", "line 2, column 1: 'x' is not"),
                arguments(",,x\n1,2,3", "line 1, column 2: the column has no name"),
                arguments("a,b\n#¡VALOR!,3\n1,2", "line 2, column 1: '#¡VALOR!' is not"),
                arguments("a,b\n####,3\n1,2", "line 2, column 1: '####' is not"),
                arguments("a,b\n1,2\n####,3", "line 3, column 1: '####' is not"),
                arguments("a\n1\n####\n2", "line 3, column 1: '####' is not"),
                arguments("####\n2", "line 1, column 1: '####' is not"),
                arguments("1 2\n#### 3", "line 2, column 1: '####' is not"),
                arguments("1,2,3\n#1,5,6", "line 2, column 1: '#1' is not a number; if this line is no data, start"),
                arguments("1,2\n\"#1\",5", "line 2, column 1: '#1' is not"),
                arguments(",a,b\n0,,\n1,2,3", "line 2, column 2: the cell is empty"),
                arguments(",a,b\n0,1,2\n1,,", "line 3, column 2: the cell is empty"),
                arguments(",a,b\nfern,NA,NA\nivy,1,2", "line 2, column 2: 'NA' is not"),
                arguments(",2023,2024\nfern,1,2", "line 1, column 1: the cell is empty"),
                arguments(",a\nfern,1.5\nivy,2\nTotal,3.5", "line 4, column 1: the row is the total of those above"),
                arguments("a b\n\"\" \"\"\n1 2", "line 2, column 1: the cell is empty"),
                arguments("Title\n2x,3\n1.5,2", "line 2, column 1: '2x' is not"),
                arguments("x\n- 5\n- 6", "line 2, column 1: '-' is not"),
                arguments("a,b\n1,2,3\n5,6,7", "line 2, column 3: the row ends at column 3, but the header"),
                arguments("id\n1\n9007199254740993", "line 3, column 1: '9007199254740993' is an integer past 2^53"),
                arguments("0.5,-9007199254740993.0", "line 1, column 2: '-9007199254740993.0' is an integer past"),
                arguments("0,5;9.007.199.254.740.993", "line 1, column 2: '9.007.199.254.740.993' is an integer past"),
                arguments("1" + "0".repeat(400), "line 1, column 1: '1000"),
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
        Matrix table = read((cell.repeat(999) + "1\n").repeat(2));
        assertThat(table.columns()).isEqualTo(1000);
        assertThat(table.values().get(1000)).isEqualTo(1.5);
    }
}
