package org.mg.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Random;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.dsl.shape.ElementType;
import org.mg.runtime.RuntimeHarness.Tensor;

/** The runtime unpacks what Java's zlib has packed. Level 0 gives stored blocks, and a short member the fixed codes. */
class CompressedArchiveTest {
    private final Random random = new Random(1);

    @TempDir
    Path folder;

    private RuntimeHarness harness;

    @BeforeEach
    void start() {
        harness = new RuntimeHarness(PrintFormat.JSON, folder);
    }

    @AfterEach
    void stop() {
        harness.close();
    }

    /** Noise, runs, and repeats from near and far. */
    private double[] values(int count) {
        double[] values = new double[count];
        for (int i = 0; i < count; ) {
            int distance = 1 + random.nextInt(1 << random.nextInt(13));
            for (int end = Math.min(count, i + random.nextInt(1 << random.nextInt(8))); i < end; i++) {
                values[i] = distance > i || distance % 3 == 0 ? random.nextFloat() : values[i - distance];
            }
        }
        return values;
    }

    private byte[] packed(double[] values, int level) throws IOException {
        harness.save("a.npy", Tensor.vector(values));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream archive = new ZipOutputStream(bytes)) {
            archive.setLevel(level);
            archive.putNextEntry(new ZipEntry("a.npy"));
            Files.copy(folder.resolve("a.npy"), archive);
        }
        return bytes.toByteArray();
    }

    private double[] load(byte[] archive) throws IOException {
        Files.write(folder.resolve("a.npz"), archive);
        return harness.runtime
                .load(ElementType.F64, "a.npz", Optional.of("a"), 1, RuntimeHarness.SITE)
                .data();
    }

    @ParameterizedTest
    @ValueSource(ints = {Deflater.NO_COMPRESSION, Deflater.BEST_SPEED, Deflater.BEST_COMPRESSION})
    void readsEveryKindOfBlock(int level) throws IOException {
        for (int count : new int[] {0, 1, 10, 1000, 300_000}) {
            double[] values = values(count);

            assertThat(load(packed(values, level))).isEqualTo(values);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 60})
    void aChangedBitIsRefusedOrChangesNoValue(int count) throws IOException {
        double[] values = values(count);
        byte[] whole = packed(values, Deflater.DEFAULT_COMPRESSION);
        int refusals = 0;
        for (int bit = 0; bit < 8 * whole.length; bit++) {
            byte[] changed = whole.clone();
            changed[bit / 8] = (byte) (whole[bit / 8] ^ (1 << (bit % 8)));
            try {
                assertThat(load(changed)).isEqualTo(values);
            } catch (RunFailure refusal) {
                assertThat(refusal).hasMessageStartingWith("mg.load: cannot read 'a' in 'a.npz': ");
                refusals++;
            }
        }
        assertThat(refusals).isGreaterThan(2 * whole.length);
    }
}
