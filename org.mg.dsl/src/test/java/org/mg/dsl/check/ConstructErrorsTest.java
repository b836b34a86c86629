package org.mg.dsl.check;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.dsl.Fixture;

/** The errors of branches, records, function arguments, params and texts. */
class ConstructErrorsTest {
    private static final String ABOVE = """
            let a = ones(2, 3)
            let c = sum(a)
            let p = {layers: {w: a, b: [1]}, gain: 2}
            type Pair = {u: tensor[n], v: tensor[n]}
            def both(q: Pair) = q.u + q.v
            def apply(f, x) = f(x)
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            if «a» {; }                                                   | a condition must be a single value, not shape 2x3
            while «p» {; }                                                | a condition must be a single value, not a record
            if c {; let «a» = a[0]; }                                     | the branch changes the shape of 'a' from 2x3 to 3
            if c {; let r = a; } else {; let «r» = a[1:]; }               | the branches give 'r' different shapes: 2x3 and 1x3
            if c {; let r = a; }; print «r»                               | 'r' is bound in only some branches
            def f(x: tensor[n]) {; if n > 1 {; return x; }; return «[x]»; }| def f returns different shapes: n and 1 x n
            def «f»(x: tensor[n]) {; if n > 1 {; return x; }; }           | def f: some way through it ends without 'return'
            «break»                                                       | 'break' stands only in a loop
            for i in range(0, 5, «0») {; }                                | a step must not be 0
            for i in range(3) {; let «p» = {...p, gain: a}; }             | in p.gain: the loop changes the shape of 'p' from [] to 2x3
            print p.«layer»                                               | p has no field 'layer'
            print «a».w                                                   | 'w' can be read only from a record, not a tensor
            print «p + {gain: 1}»                                         | the records differ: only one has the field 'layers'
            print «p + {layers: {w: [[1], [2], [3]], b: [1]}, gain: 1}»   | in p.layers.w: cannot add shapes 2x3 and 3x1: dimensions 2 and 3 differ and neither is 1
            print «p» @ a                                                 | expected a tensor, not a record
            print {u: 1, «u»: 2}                                          | the record has two fields called 'u'
            print both(«{u: [1], v: [1, 2]}»)                             | in v: argument shape 2 does not fit parameter n: n is 1 from argument q.u, but 2 from argument q.v
            print both(«{u: [1]}»)                                        | the type has a field 'v', which this lacks
            let b: Pair = «{u: [1], v: [1, 2]}»                           | in v: shape 2 does not fit the declared 1
            let b: Pair = «{u: [1], v: a}»                                | in v: shape 2x3 does not fit the declared n
            let b: Pair = «{u: p, v: [1]}»                                | in u: expected a tensor, not a record
            let b: {layers: Pair, gain: tensor[]} = «p»                   | in p.layers: the type has a field 'u', which this lacks
            print both(«a»)                                               | expected a record, not a tensor
            print exp(«both»)                                             | exp: expected a tensor, not a function
            print «apply(a, a)»                                           | 'f' is called, so it must be a function, not a tensor
            print apply(x => «x @ x», a)                                  | cannot multiply (matmul) shapes 2x3 and 2x3: inner dimensions differ
            let f = «x => x»                                              | a lambda can only be called, or passed to a def or to map
            def again(f) = f(f); print «again(again)»                     | again calls itself with the same kinds of arguments
            print «map(sum, c)»                                           | map goes over the first axis, which a scalar lacks
            print «map((x, y) => x, a, ones(3))»                          | cannot map over shapes 2x3 and 3: their first dimensions differ
            def half(v: tensor[2*h]) = v[h:]; print half(«ones(5)»)       | argument shape 5 does not fit parameter 2*h: no whole h from 0 up makes 2*h equal to 5
            print «reshape(a, -1, 4)»                                     | cannot reshape 2x3 (6 elements): the other dimensions make 4, which does not divide that
            print f"{«a»}"                                                | an f-string takes single values, not shape 2x3
            print f"{«c»:x}"                                              | unknown format 'x'
            assert «1 > 2», "order"                                       | this assertion always fails: order
            param rate = «1 / 2»                                          | a param's default must be a plain number or a string
            def f(x) {; «save» "a.npy", x; return x; }                    | save is not allowed in a def
            """)
    void oneErrorAtItsPlace(String marked, String message) {
        Fixture.assertErrors(ABOVE + marked.replace("; ", "\n"), message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            let r = {...p, gain: a}.gain                                                    | tensor[2x3]
            let r = flatten(p)                                                              | tensor[8]
            let r = [p, p, p][1:].layers                                                    | {w: tensor[2x2x3], b: tensor[2x1]}
            let r = jacobian(a @ transpose(a), a)                                           | tensor[2x2x2x3]
            let m = map(row => {row, total: sum(row)}, a); let r = m                                   | {row: tensor[2x3], total: tensor[2]}
            let r = reshape(a, -1, 2)                                                       | tensor[3x2]
            let r = arange(20)[c:c + 8]                                                     | tensor[8]
            def half(v: tensor[2*h]) = v[h:]; let r = half(ones(10))                        | tensor[5]
            def t(x) {; if rank(x) < 2 {; return x; }; return x[:, 0]; }; let r = t([1])    | tensor[1]
            def f(a, max) = a / max(a); let r = f(a, 1)                                     | tensor[2x3]
            let if = 1; let test = 2; let not = 3; let r = not - if + test                  | number 4
            """)
    void aValueHasItsShape(String source, String expected) {
        assertThat(Fixture.lastBinding(ABOVE + source.replace("; ", "\n"))).isEqualTo(expected);
    }
}
