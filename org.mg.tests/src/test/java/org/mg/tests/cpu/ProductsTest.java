package org.mg.tests.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.tests.support.Run;

/** Each way through the runtime's products, against the interpreter. The terms are small whole numbers, so every order gives the same bits. */
class ProductsTest {
    private static final String WHOLE = "def whole(a) = floor(a * 7) - 3\n";

    private static void assertSameAsReference(String source, String... flagSets) {
        String expected =
                Run.program(WHOLE + source, "--device reference").succeeded().out();
        for (String flags : flagSets) {
            assertThat(Run.program(WHOLE + source, flags).succeeded().out().equals(expected))
                    .as(flags)
                    .isTrue();
        }
    }

    /** The loop's counter hides the sizes, and makes the second round's odd. */
    @Test
    void blocksPanelsAndPartsOfEverySize() {
        assertSameAsReference("""
                for i in range(2) {
                  print transpose(whole(uniform(1, 20, 50 + 3 * i))) @ whole(uniform(2, 20, 144 + i))
                  print whole(uniform(3, 5, 2048 + 77 * i)) @ whole(uniform(4, 2048 + 77 * i, 16 + i))
                  print whole(uniform(5, 200 + i, 3)) @ transpose(whole(uniform(6, 33 + i, 3)))
                  print whole(uniform(7, 2 + i, 4)) @ whole(uniform(8, 4, 600))
                  print einsum("pqk,kn->qpn", whole(uniform(9, 7, 30 + i, 2)), whole(uniform(10, 2, 5)))
                  print einsum("bpqm,bqpn->bmn", whole(uniform(11, 2, 45 + i, 50, 3)), whole(uniform(12, 2, 50, 45 + i, 4)))
                  let sum = whole(uniform(13, 9 + i, 20))
                  for k in range(3) {
                    let sum = sum + whole(uniform(14, 9 + i, 1100 * k)) @ whole(uniform(15, 1100 * k, 20))
                  }
                  print sum
                }
                """, "", "--precision f32", "--cpu x86-64 -O1", "--strict-fp --tile 7 -O0");
    }

    @Test
    void smallMatricesOfABatchShareTheirTables() {
        assertSameAsReference("""
                for i in range(2) {
                  print whole(uniform(1, 5000 + i, 3, 2 + i)) @ whole(uniform(2, 5000 + i, 2 + i, 3))
                  print einsum("pqmk,qpnk->pqmn", whole(uniform(3, 3, 7 + i, 2, 4)), whole(uniform(4, 7 + i, 3, 16 + i, 4)))
                  print whole(uniform(5, 20, 200 + i, 2)) @ whole(uniform(6, 20, 2, 2))
                  print transpose(whole(uniform(7, 16, 3, 5 + i))) @ whole(uniform(8, 16, 3, 130))
                  print einsum("mpq,nqp->mn", whole(uniform(9, 9, 20 + i, 30)), whole(uniform(10, 18, 30, 20 + i)))
                }
                """, "-O1", "--precision f32 --threads 1");
    }

    /** The factors that the result ignores are infinite. Static sizes take the small products' way, and others the runtime's. */
    @ParameterizedTest
    @CsvSource({"4, 5", "4 + i, 5 + i", "1 + i, 1 + i", "30, 70"})
    void aGradientThatIsAddedUpHasAStrongZero(String rows, String columns) {
        assertSameAsReference("""
                for i in range(2) {
                  let w = whole(uniform(1, 9, %2$s))
                  let xs = whole(uniform(2, 3, %1$s, 9))
                  let xs = put(xs, 1, where(indices(xs[1], 0) == 0, inf, xs[1]))
                  let total = 0
                  for step in range(3) {
                    let y = xs[step] @ w
                    let total = total + sum(where(abs(y) < inf, y, 0))
                  }
                  print grad(total, w)
                }
                """.formatted(rows, columns), "-O1", "--precision f32 --strict-fp -O0");
    }

    @Test
    void aOneHotFactorPicksOrAddsRowsAndStillSpreadsANan() {
        assertSameAsReference("""
                let labels = floor(uniform(1, 1500) * 20)
                let hot = one_hot(labels, 20)
                for i in range(2) {
                  let table = whole(uniform(2, 20, 3)) * where(i, [[1, nan, 1]], 1)
                  let rows = put(whole(uniform(3, 1500, 3)), 7, where(i, [1, inf, -0], 1))
                  print hot @ table, transpose(hot) @ rows, grad(sum((hot @ table) * rows), table)
                  print one_hot(reshape(labels[:6], 2, 3), 20) @ table
                }
                """, "-O1");
    }
}
