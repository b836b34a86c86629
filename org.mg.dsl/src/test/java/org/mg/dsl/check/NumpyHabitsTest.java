package org.mg.dsl.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.SourceFile;

class NumpyHabitsTest {
    private static List<Diagnostic> diagnostics(String line) {
        String source = "let _v = [1, 2, 3, 4]\nlet _n = dim(_v, 0)\n" + line.replace("; ", "\n");
        return FrontEnd.get().check(SourceFile.of(Path.of("test.mg"), source)).diagnostics();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            print _v.T                                | transpose(_v)
            print _v.shape[0]                         | dim(_v, axis)
            print np.sum(_v)                          | no modules
            print sum(_v, axis=0)                     | arguments have no names
            print sum(_v, axis = 0)                   | arguments have no names
            for i in range(3):                        | between '{' and '}'
            if _n > 1:                                | between '{' and '}'
            print 1 if _n else 2                      | where(c, a, b)
            print (_v > 1) & (_v < 3)                 | write 'and'
            print map(lambda x: x, _v)                | x => x + 1
            _v += 1                                   | let a = a + b
            _v[0] = 1                                 | put(a, i, value)
            if = 1                                    | write 'let if = ...'
            print(_v, _v)                             | print takes no parentheses
            print zeros((2, 3))                       | leave out the parentheses
            print reshape(_v, (2, 2))                 | leave out the parentheses
            print max(_v, _v)                         | maximum(a, b)
            print min(_v, 0.5)                        | minimum(a, b)
            print zeros(_n / 2)                       | '//'
            print _v[argmax(_v, 0)]                   | add [0]
            print _v[_v > 1]                          | where(mask, a, 0)
            let _k = -1; print _v[:_k]                | dim(a, axis) - k
            print _v[-_n:]                            | dim(a, axis) - k
            for i in range(3) {; print _v[-(i+1)]; }  | dim(a, axis) - k
            for i in range(3) {; let _k = _v; }; print _k | let it before the loop
            print len(_v)                             | dim(a, 0)
            print dot(_v, _v)                         | sum(u * v)
            print concat([_v, _v], 0)                 | concat(a, b, axis)
            """)
    void aHabitGetsAHint(String line, String hint) {
        assertThat(diagnostics(line))
                .singleElement()
                .satisfies(diagnostic ->
                        assertThat(diagnostic.hint()).get().asString().contains(hint));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "print _v.",
                "print _v + = 1",
                "print _v[:, 1 2]",
                "print max(_v, 1)",
                "print sum(_v, (0, 1))",
                "print _v[-5:]",
                "print zeros(sum(_v) // 2)",
                "print _k"
            })
    void aMistakeOfAnotherKindGetsNone(String line) {
        assertThat(diagnostics(line))
                .singleElement()
                .satisfies(diagnostic -> assertThat(diagnostic.hint()).isEmpty());
    }
}
