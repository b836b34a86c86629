package org.mg.runtime;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mg.runtime.RuntimeHarness.Tensor.counting;
import static org.mg.runtime.RuntimeHarness.Tensor.vector;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.mg.dsl.program.Printed;
import org.mg.dsl.program.Template;
import org.mg.dsl.util.Each;

class PrintTest {
    private static final double NEGATIVE_NAN = Double.longBitsToDouble(0xFFF8_0000_0000_0000L);

    private static String print(PrintFormat format, Object... items) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RuntimeHarness runtime = new RuntimeHarness(format, Path.of(""), out)) {
            runtime.print(items);
        }
        return out.toString(UTF_8);
    }

    @Test
    void jsonHasOneLineOfItems() {
        assertThat(print(PrintFormat.JSON, "C:\\é\t\"", vector(2).shaped(), counting(1, 2), counting(0, 3)))
                .isEqualTo("[\"C:\\\\é\\u0009\\\"\", {\"shape\": [], \"data\": [2.0]}, "
                        + "{\"shape\": [1, 2], \"data\": [0.0, 1.0]}, {\"shape\": [0, 3], \"data\": []}]\n");
    }

    @Test
    void jsonSpellsNumbersAsPythonDoes() {
        assertThat(print(PrintFormat.JSON, vector(-0.0, 1e-4, 1e-5, 1e15, 1e16, 1e23, Double.MIN_VALUE)))
                .contains("[-0.0, 0.0001, 1e-05, 1000000000000000.0, 1e+16, 1e+23, 5e-324]");
        assertThat(print(PrintFormat.JSON, vector(NEGATIVE_NAN, POSITIVE_INFINITY, NEGATIVE_INFINITY)))
                .contains("[\"nan\", \"inf\", \"-inf\"]");
    }

    @Test
    void digitsAgreeWithTheJdk() {
        // Java gives the smallest subnormals two digits where one is enough.
        DoubleStream powersOfTwo = IntStream.rangeClosed(-1060, 1023)
                .mapToDouble(exponent -> Math.scalb(1.0, exponent))
                .flatMap(power -> DoubleStream.of(Math.nextDown(power), power, Math.nextUp(power)));
        DoubleStream anyBits =
                new Random(1).longs(20_000, 1L << 20, 0x7FFL << 52).mapToDouble(Double::longBitsToDouble);
        double[] values = DoubleStream.concat(powersOfTwo, anyBits).toArray();
        List<String> shortest = lastList(print(PrintFormat.JSON, vector(values)));
        List<String> six = lastList(print(PrintFormat.PRETTY, vector(values)));
        for (int i = 0; i < values.length; i++) {
            assertThat(new BigDecimal(shortest.get(i))).isEqualByComparingTo(BigDecimal.valueOf(values[i]));
            assertThat(new BigDecimal(six.get(i)))
                    .isEqualByComparingTo(new BigDecimal(values[i]).round(new MathContext(6, RoundingMode.HALF_EVEN)));
        }
    }

    private static List<String> lastList(String text) {
        return Splitter.on(", ")
                .splitToList(text.substring(text.lastIndexOf('[') + 1, text.indexOf(']', text.lastIndexOf('['))));
    }

    @Test
    void memrefFollowsMlir() {
        String output = print(
                PrintFormat.MEMREF, "label", counting(2, 2, 2), vector(0.5).shaped());
        assertThat(output.replaceAll("0x\\p{XDigit}+", "0x")).isEqualTo("""
                label
                Unranked Memref base@ = 0x rank = 3 offset = 0 sizes = [2, 2, 2] strides = [4, 2, 1] data =\s
                [[[0,    1],\s
                  [2,    3]],\s
                 [[4,    5],\s
                  [6,    7]]]
                Unranked Memref base@ = 0x rank = 0 offset = 0 sizes = [] strides = [] data =\s
                [0.5]
                """);
    }

    @Test
    void prettyAlignsColumnsOnLinesOfTheirOwn() {
        var matrix = vector(1, 1.0 / 3, NEGATIVE_NAN, -200, 999999.5, -0.0).shaped(2, 3);
        assertThat(print(PrintFormat.PRETTY, "step", vector(3).shaped(), counting(1, 2), matrix))
                .isEqualTo("""
                        step 3 [[0, 1]]
                        [[   1, 0.333333, nan],
                         [-200,    1e+06,  -0]]
                        """);
    }

    @Test
    void prettySetsMatricesApart() {
        assertThat(print(PrintFormat.PRETTY, counting(2, 2, 1))).isEqualTo("[[[0],\n  [1]],\n\n [[2],\n  [3]]]\n");
    }

    @Test
    void emptyTensorsNameTheirShape() {
        assertThat(print(PrintFormat.PRETTY, "a", counting(1L << 40, 0))).isEqualTo("a [] (shape 1099511627776x0)\n");
        assertThat(print(PrintFormat.MEMREF, counting(2, 0))).endsWith("sizes = [2, 0] strides = [0, 1] data = \n[]\n");
    }

    @Test
    void onlyBigTensorsAreAbridged() {
        assertThat(print(PrintFormat.ABRIDGED, counting(7, 200))).isEqualTo("""
                [[   0,    1,    2, ...,  197,  198,  199],
                 [ 200,  201,  202, ...,  397,  398,  399],
                 [ 400,  401,  402, ...,  597,  598,  599],
                 ...,
                 [ 800,  801,  802, ...,  997,  998,  999],
                 [1000, 1001, 1002, ..., 1197, 1198, 1199],
                 [1200, 1201, 1202, ..., 1397, 1398, 1399]] (shape 7x200)
                """);
        assertThat(print(PrintFormat.ABRIDGED, counting(1000))).contains(" 500,");
        assertThat(print(PrintFormat.PRETTY, counting(2000))).contains(" 500,");
    }

    @ParameterizedTest
    @EnumSource
    void stopsWhenNobodyReads(PrintFormat format) {
        AtomicInteger writes = new AtomicInteger();
        OutputStream closed = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                write(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                writes.incrementAndGet();
                throw new IOException("Broken pipe");
            }
        };
        try (RuntimeHarness runtime = new RuntimeHarness(format, Path.of(""), closed)) {
            assertThatThrownBy(() -> runtime.print(counting(100_000))).isInstanceOf(UncheckedIOException.class);
            assertThat(writes).hasValue(1);
        }
    }

    /** Python gives the same, but for the last six, in which the language differs. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            3.0        | `8.2f`    | `    3.00`
            Infinity   | `8.2f`    | `     inf`
            -0.0       | `8.2f`    | `   -0.00`
            0.5        | `8.2f`    | `    0.50`
            -0.0       | `<8.1f`   | `-0.0    `
            1e-07      | `<8.1f`   | `0.0     `
            Infinity   | `<8.1f`   | `inf     `
            1e+22      | `<8.1f`   | `10000000000000000000000.0`
            NaN        | `*^9.0f`  | `***nan***`
            -1234.5678 | `*^9.0f`  | `**-1235**`
            -1234567.0 | `*^9.0f`  | `-1234567*`
            -0.0       | `*^9.0f`  | `***-0****`
            1e-07      | `+.3e`    | `+1.000e-07`
            0.0        | `+.3e`    | `+0.000e+00`
            -1234.5678 | `+.3e`    | `-1.235e+03`
            1e+22      | `+.3e`    | `+1.000e+22`
            Infinity   | `012,.2f` | `000000000inf`
            0.0        | `012,.2f` | `0,000,000.00`
            1e-07      | `012,.2f` | `0,000,000.00`
            0.5        | `012,.2f` | `0,000,000.50`
            -1234567.0 | `010.3g`  | `-01.23e+06`
            Infinity   | `010.3g`  | `0000000inf`
            -0.0       | `010.3g`  | `-000000000`
            2.675      | `010.3g`  | `0000002.67`
            0.0        | `g`       | `0`
            NaN        | `g`       | `nan`
            Infinity   | `g`       | `inf`
            1e+22      | `g`       | `1e+22`
            -1234.5678 | `,.1%`    | `-123,456.8%`
            -1234567.0 | `,.1%`    | `-123,456,700.0%`
            NaN        | `,.1%`    | `nan%`
            0.0        | `,.1%`    | `0.0%`
            1e+22      | ` .0e`    | ` 1e+22`
            -1234567.0 | ` .0e`    | `-1e+06`
            1e-07      | ` .0e`    | ` 1e-07`
            NaN        | ` .0e`    | ` nan`
            1e+22      | `.0g`     | `1e+22`
            -1234567.0 | `.0g`     | `-1e+06`
            2.675      | `.0g`     | `3`
            Infinity   | `.0g`     | `inf`
            NaN        | `x<07.1f` | `nanxxxx`
            -1234567.0 | `x<07.1f` | `-1234567.0`
            1e-07      | `x<07.1f` | `0.0xxxx`
            0.5        | `x<07.1f` | `0.5xxxx`
            -1234567.0 | `,d`      | `-1,234,567`
            42.0       | `06d`     | `000042`
            1234.0     | `08,d`    | `0,001,234`
            7.0        | `3d`      | `  7`
            -1234567.0 | ``        | `-1234567`
            1e+22      | ``        | `10000000000000000000000`
            1234.5678  | ``        | `1234.57`
            2.5        | `d`       | `2.5`
            -0.0       | `d`       | `0`
            1e-07      | `>7`      | `  1e-07`
            """)
    void aHoleTakesPythonsFormats(double value, String format, String expected) {
        assertThat(Template.isFormat(format)).isTrue();
        assertThat(printItems(
                        PrintFormat.PRETTY,
                        List.of(new Printed.Text(
                                Template.of("<").plus(Template.hole(format)).plus(">"))),
                        vector(value).shaped()))
                .isEqualTo("<" + expected + ">\n");
    }

    @Test
    void aRecordKeepsItsOrderAndItsNames() {
        Printed inner = new Printed.Fields(
                new LinkedHashMap<>(ImmutableMap.of("é", new Printed.Tensor(), "a b", new Printed.Tensor())));
        List<Printed> items = List.of(
                new Printed.Fields(new LinkedHashMap<>(ImmutableMap.of("z", inner, "b", new Printed.Tensor()))),
                new Printed.Text(Template.of("end")));
        assertThat(printItems(PrintFormat.PRETTY, items, counting(2), counting(), counting(1)))
                .isEqualTo("{z: {é: [0, 1], \"a b\": 0}, b: [0]} end\n");
        assertThat(printItems(PrintFormat.PRETTY, items, counting(2, 2), counting(), counting(1)))
                .isEqualTo("""
                {z: {é: [[0, 1],
                         [2, 3]],
                     "a b": 0},
                 b: [0]} end
                """);
        assertThat(printItems(PrintFormat.JSON, items, counting(), counting(), counting())
                        .replace("{\"shape\": [], \"data\": [0.0]}", "T"))
                .isEqualTo("[{\"fields\": {\"z\": {\"fields\": {\"é\": T, \"a b\": T}}, \"b\": T}}, \"end\"]\n");
        assertThat(printItems(PrintFormat.MEMREF, items, counting(), counting(), counting())
                        .replaceAll("Unranked.*\n.*", "T"))
                .isEqualTo("z:\né:\nT\na b:\nT\nb:\nT\nend\n");
    }

    private static String printItems(PrintFormat format, List<Printed> items, RuntimeHarness.Tensor... tensors) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RuntimeHarness runtime = new RuntimeHarness(format, Path.of(""), out)) {
            runtime.runtime.print(items, Each.map(List.of(tensors), RuntimeHarness.Tensor::array));
        }
        return out.toString(UTF_8);
    }
}
