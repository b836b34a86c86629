package org.mg.tests.language;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.mg.tests.support.Run;

class ControlFlowTest {
    @Test
    void whatDoesNotRunCannotFail() {
        Run run = Run.onEveryDevice("""
                let a = [5, 6, 7]
                let i: tensor[] = 0
                while i < 3 and a[i] > 0 {
                  let i = i + 1
                }
                if i == 3 or a[i] > 0 {
                  print "past the end", i
                } else {
                  print a[i]
                  save "/no/such/folder/a.npy", a
                }
                print map(row => a[i], zeros(3, 1)[:i - 3])
                """);
        assertThat(run).isEqualTo(new Run(0, "past the end 3\n[] (shape 0)\n", ""));
    }

    @Test
    void aBranchMayDecideAnUnknownDimension() {
        Run run = Run.onEveryDevice("""
                def before_zero(a: tensor[n]) -> tensor[?] {
                  if a[0] == 0 {
                    return [-1]
                  } else if a[1] == 0 {
                    return a[:1]
                  }
                  return a
                }
                let rows = [[0, 1, 2], [3, 0, 4], [5, 6, 7]]
                for i in range(3) {
                  let part = before_zero(rows[i])
                  print dim(part, 0), part, grad(sum(part ** 2), rows)[i]
                }
                """);
        assertThat(run.succeeded().out()).isEqualTo("1 [-1] [0, 0, 0]\n1 [3] [6, 0, 0]\n3 [5, 6, 7] [10, 12, 14]\n");
    }

    @Test
    void rangesCountAsPythonsDo() {
        Run run = Run.onEveryDevice("""
                let ends = [7, -2]
                for i in range(ends[0], ends[1], -4) {
                  print i
                }
                for i in range(3, 3) {
                  print "never"
                }
                let a = arange(7)
                print a[::-1], a[1::2], a[5:0:-2], a[ends[0] - 5:ends[0] - 2], grad(sum(a[::-3] * [1, 2, 3]), a)
                """);
        assertThat(run.succeeded().out())
                .isEqualTo("7\n3\n-1\n[6, 5, 4, 3, 2, 1, 0] [1, 3, 5] [5, 3, 1] [2, 3, 4] [3, 0, 0, 2, 0, 0, 1]\n");
    }

    @Test
    void aDefPrintsOnceForEachCallWhateverGradRecomputes() {
        Run run = Run.onEveryDevice("""
                def square(x: tensor[]) {
                  print f"squaring {x}"
                  return x * x
                }
                def twice(x: tensor[]) {
                  for i in range(2) {
                    if x > 0 {
                      let x = square(x)
                    }
                  }
                  return x
                }
                let x: tensor[] = 2
                print grad(grad(twice(x), x), x)
                print map(v => grad(square(v), v), [3, 5])
                """);
        assertThat(run.succeeded().out()).isEqualTo("squaring 2\nsquaring 4\n48\nsquaring 3\nsquaring 5\n[6, 10]\n");
    }

    /** A copy of the table for each iteration, forwards or on a tape, would take 80 GB. */
    @Test
    void aPutInABranchOfAWhileWorksInPlace() {
        Run run = Run.program("""
                let x: tensor[] = 1
                let table = zeros(100000) + x
                let i = 1
                while i < 100000 {
                  if i % 2 == 1 {
                    let table = put(table, i, table[i - 1] * table[i])
                  }
                  let i = i + 1
                }
                print grad(sum(table), x)
                """, "");
        assertThat(run.succeeded().tensors()).containsExactly(new double[] {150_000});
    }
}
