package org.mg.dsl.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.dsl.source.UnreadableFileException;

class NpyHeaderTest {
    private static final Path FIXTURES = Path.of("src/test/resources/org/mg/dsl/data/npy");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            c-order.npy       | [2, 3, 4]
            fortran-order.npy | [2, 3, 4]
            big-endian.npy    | [2, 3, 4]
            version2.npy      | [2, 3, 4]
            version3.npy      | [2, 3, 4]
            rank0.npy         | []
            no-elements.npy   | [0, 3]
            bool.npy          | [3]
            uint16.npy        | [3]
            float16.npy       | [6]
            """)
    void givesTheShape(String name, String shape) throws UnreadableFileException {
        assertThat(NpyHeader.shapeOf(FIXTURES.resolve(name))).hasToString(shape);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            object.npy            | Python objects
            structured.npy        | structured array
            complex.npy           | complex numbers
            text.npy              | elements are not bool
            rank9.npy             | limit of 8
            truncated.npy         | cut short
            truncated-header.npy  | cut short
            version4.npy          | version
            negative-size.npy     | damaged
            missing-key.npy       | damaged
            no-bytes.npy          | not a .npy file
            overflowing-shape.npy | 2^40
            huge-but-empty.npy    | 2^40
            archive.npy           | .npz
            absent.npy            | no such file
            .                     | folder
            """)
    void refuses(String name, String reason) {
        assertThatThrownBy(() -> NpyHeader.shapeOf(FIXTURES.resolve(name)))
                .isInstanceOf(UnreadableFileException.class)
                .hasMessageContaining(reason);
    }
}
