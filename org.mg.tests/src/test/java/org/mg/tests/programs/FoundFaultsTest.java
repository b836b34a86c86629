package org.mg.tests.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Doubles;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.mg.tests.support.Run;

/** Programs that once went wrong on some device, with their right results. */
class FoundFaultsTest {
    private static void assertPrints(String program, double... expected) {
        for (String flags : List.of("--device reference", "-O0 --no-fold", "-O0 --no-fold --device sim")) {
            assertThat(Doubles.concat(
                            Run.program(program, flags).succeeded().tensors().toArray(double[][]::new)))
                    .as(flags)
                    .containsExactly(expected, within(1e-12));
        }
    }

    @Test
    void notTakesARecord() {
        assertPrints("print not {a: [0, 2]}.a", 1, 0);
    }

    @Test
    void aMapJoinsAPartThatAllRowsShareToOneOfEachRow() {
        assertPrints("print map(row => concat(arange(1) + 5, row, 0), [[1, 2], [3, 4]])", 5, 1, 2, 5, 3, 4);
    }
}
