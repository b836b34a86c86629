package org.mg.dsl.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.ImmutableDoubleArray;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.dsl.data.table.Column;
import org.mg.dsl.data.table.Header;
import org.mg.dsl.data.table.StoredTable;
import org.mg.dsl.data.table.ValueFile;
import org.mg.dsl.source.TextFiles;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.util.CacheFolder;

/** Tables with text, dates and missing cells. */
class TablesTest {
    private static final TableCache.Reading PLAINLY = new TableCache.AsTable(Header.UNSTATED);

    @TempDir
    Path folder;

    private TableCache cache() {
        return new TableCache(Optional.of(new CacheFolder(folder.resolve("cache"))));
    }

    private StoredTable read(String text) throws Exception {
        return cache().read(Files.writeString(folder.resolve("a.data"), text), PLAINLY);
    }

    /** Such as {@code a=1,2; b=x,NaN}, with texts as they are and dates as days. */
    private static String shown(StoredTable stored) {
        List<Column> columns = stored.table().columns();
        ImmutableDoubleArray values = stored.read();
        return IntStream.range(0, columns.size())
                .mapToObj(j -> columns.get(j).name() + "="
                        + IntStream.range(0, (int) stored.table().rows())
                                .mapToDouble(i -> values.get(i * columns.size() + j))
                                .mapToObj(value -> columns.get(j).kind() == Column.Kind.TEXT && !Double.isNaN(value)
                                        ? columns.get(j).levels().get((int) value)
                                        : String.valueOf(value).replaceFirst("\\.0$", ""))
                                .collect(joining(",")))
                .collect(joining("; "));
    }

    /** An archive's files have no time of change, like those of Windows. */
    @Test
    void aReplacementOfTheSameSizeAndDateIsReadAfresh() throws Exception {
        TableCache cache = cache();
        try (FileSystem archive = FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", "true"))) {
            for (Path file : List.of(folder.resolve("a.csv"), archive.getPath("a.csv"))) {
                for (String digit : List.of("1", "2")) {
                    Files.setLastModifiedTime(Files.writeString(file, "a\n" + digit), FileTime.from(Instant.EPOCH));

                    assertThat(shown(cache.read(file, PLAINLY))).isEqualTo("a=" + digit);
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "kind,mass,age\nblue tit,1.5,1\nwren,NA,2\n,3000,3",
                "kind;mass;age\r\nblue tit;1,5;1\r\nwren;;2\r\n?;3.000;3\r\n;;\r\n",
                "kind\tmass\tage\nblue tit\t1.5\t1\nwren\t#N/A\t2\nNA\t3e3\t3",
                "kind  mass age\n\"blue tit\"\t1.5  1\n wren    ?  2\n NA 3000 3",
                "| kind | mass | age |\n|---|---|---|\n| blue tit | 1.5 | 1 |\n| wren | null | 2 |\n| | 3000 | 3 |",
                "Birds of 2024\n\nkind, mass, age\n, kg, h\n\"blue tit\" , 1.5, 1\n# a remark\nwren, nan, 2\nN/A, \"3,000\", 3",
                "Birds,,\n,,\nkind,mass,age\n\"blue\" tit,1.5,1\nwren,,2\n,3000,3",
                ",kind,mass,age\n0,blue tit,1.5,1\n1,wren,,2\n2,,3000,3",
                "\"kind\" \"mass\" \"age\"\n\"1\" \"blue tit\" 1.5 1\n\"2\" \"wren\" NA 2\n\"3\" NA 3000 3",
                "sep=|\nkind|mass|age\nblue tit|1.5|1\nwren||2\n|3000|3"
            })
    void readsEveryFormOfOneTable(String text) throws Exception {
        assertThat(shown(read(text))).isEqualTo("kind=blue tit,wren,NaN; mass=1.5,NaN,3000; age=1,2,3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            5.1,setosa/4.9,setosa                   | c0=5.1,4.9; c1=setosa,setosa
            ?,M,1/2,F,3                             | c0=NaN,2; c1=M,F; c2=1,3
            p,x/e,x/p,y                             | c0=p,e,p; c1=x,x,y
            class,cap/e,x/p,y                       | class=e,p; cap=x,y
            name/blue tit/wren                      | name=blue tit,wren
            a,a,,b/1,2,3,x                          | a=1; a_2=2; c2=3; b=x
            a,b/,/1,2/,/,                           | a=NaN,1; b=NaN,2
            1,2,/4,5,6                              | c0=1,4; c1=2,5; c2=NaN,6
            a,b/kg,m/1,2                            | a=1; b=2
            zip,n/02134,1/K1A,2                     | zip=02134,K1A; n=1,2
            ok,n/true,1/FALSE,2/,3                  | ok=1,0,NaN; n=1,2,3
            a,b/####,1/2,3                          | a=####,2; b=1,3
            id,n/9007199254740993,1                 | id=9007199254740993; n=1
            """)
    void closeCalls(String text, String expected) throws Exception {
        assertThat(shown(read(text.replace('/', '\n')))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id,2023,2024/1,5,6                      | could be data or the header
            land,2023,2024/Peru,5,6                 | could be data or the header
            0,1,2/3,4,5                             | could be data or the numbers of the columns
            a,b,c/x,1,2/y,3/z,4,5                   | line 3, column 3: the row ends at column 2
            a,b/x,1/y,2,3/z,4                       | line 3, column 3: the row ends at column 3
            a,b/x,1/"y,2                            | line 3: a quote is opened and never closed
            a,b                                     | nothing below its header
            """)
    void refusals(String text, String reason) {
        assertThatThrownBy(() -> read(text.replace('/', '\n')))
                .isInstanceOf(UnreadableFileException.class)
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-02-01            | 2024-03-13 18:00:00
            2024-02-01T00:00:00Z  | 2024-03-13T19:30+01:30
            2024/2/1              | 2024/3/13 18:00
            01.02.2024            | 13.03.2024 18:00
            2/1/2024              | 3/13/2024 6:00 PM
            2/1/24 0:00           | 3/13/24 18:00
            1-Feb-24              | 13-Mar-24 18:00
            Feb 1, 2024           | Wednesday, March 13th, 2024 6:00pm
            2024-02               | 2024-03-13 18:00:00.000
            """)
    void datesInAnySpellingThatTheColumnSettlesGiveTheSameDays(String first, String second) throws Exception {
        assertThat(shown(read("at;n\n" + first + ";1\n;2\n" + second + ";3")))
                .isEqualTo("at=19754,NaN,19795.75; n=1,2,3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            01/01/2024 | 01/02/2024 | '01/02/2024' could be 2024-02-01 or 2024-01-02
            13/01/2024 | 01/13/2024 | line 2, column 1: '13/01/2024' is not a number
            2024-02-28 | 2024-02-30 | line 2, column 1: '2024-02-28' is not a number
            1.500      | 2.250      | line 2, column 1: '1.500' could be 1.500 or 1500
            7          | 8kg        | line 3, column 1: '8kg' is not a number
            """)
    void aFaultStaysInItsColumn(String first, String second, String objection) throws Exception {
        List<Column> columns =
                read("a;n\n" + first + ";1\n" + second + ";2").table().columns();
        assertThat(columns).extracting(Column::kind).containsExactly(Column.Kind.TEXT, Column.Kind.NUMBER);
        assertThat(columns.getFirst().objection()).startsWith(objection);
    }

    @Test
    void textAndAccentsThatComeLateAreFound() throws Exception {
        String text = "a,b\n" + "1,2.5\n".repeat(100_000) + "é,4\n";
        StoredTable stored =
                cache().read(Files.writeString(folder.resolve("a.csv"), text, TextFiles.WINDOWS_1252), PLAINLY);
        assertThat(stored.table().columns().getFirst().levels()).containsExactly("1", "é");
        assertThat(stored.read().subArray(199_998, 200_002).toArray()).containsExactly(0, 2.5, 1, 4);
    }

    @Test
    void levelsAreInTheOrderOfTheirCodePoints() throws Exception {
        assertThat(read("a,n\n😀,1\nＡ,2\nb,3\nB,4").table().columns().getFirst().levels())
                .containsExactly("B", "b", "Ａ", "😀");
    }

    @Test
    void itSaysWhatItSkipped() throws Exception {
        assertThat(read("Run 7\na,b\nkg,m\n1,2").table().remarks())
                .containsExactly(
                        "Line 1, above the data, is skipped: 'Run 7'.", "Line 3, above the data, is skipped: 'kg m'.");
    }

    private Path packed(String line, int count) throws IOException {
        Path file = folder.resolve("a.csv.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(line.repeat(count).getBytes(UTF_8));
        }
        return file;
    }

    @Test
    void gzipIsUnpacked() throws Exception {
        Path file = packed("1.5,2\n", 2);
        assertThat(shown(cache().read(file, PLAINLY))).isEqualTo("c0=1.5,1.5; c1=2,2");
        byte[] whole = Files.readAllBytes(file);
        assertThatThrownBy(() -> cache().read(Files.write(file, Arrays.copyOf(whole, whole.length - 5)), PLAINLY))
                .hasMessage("it is cut short");
        whole[whole.length - 6] ^= 1;
        assertThatThrownBy(() -> cache().read(Files.write(file, whole), PLAINLY))
                .hasMessageContaining("damaged");
    }

    @Test
    void aFileThatWouldUnpackPastTheLimitIsRefusedEarly() throws Exception {
        Path file = packed("0,0\n", 4_000_000);
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(ValueFile.MAX_BYTES / 100);
        }
        assertThatThrownBy(() -> cache().read(file, PLAINLY)).hasMessageStartingWith("it is too large for the");
    }

    @Test
    void anotherProcessParsesOnlyAChangedOrDamagedTable() throws Exception {
        Path values = read("1.5,2").values();
        Object written = Files.getAttribute(values, "unix:ino");
        assertThat(Files.getAttribute(read("1.5,2").values(), "unix:ino")).isEqualTo(written);
        assertThat(shown(read("2.5,2"))).isEqualTo("c0=2.5; c1=2");
        Files.write(values, new byte[16]);
        assertThat(shown(read("1.5,2"))).isEqualTo("c0=1.5; c1=2");
    }
}
