package org.mg.dsl.shape;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;

class DimTest {
    private static final Span NOWHERE = new Span(SourceFile.of(Path.of("test.mg"), ""), 0, 0);
    private final List<Symbol> symbols =
            Stream.of("b", "t", "n").map(name -> Symbol.named(name, NOWHERE)).toList();
    private final Dim b = Dim.of(symbols.get(0));
    private final Dim t = Dim.of(symbols.get(1));
    private final Random random = new Random(1);

    @Test
    void equalPolynomialsAreEqual() {
        assertThat(b.times(t))
                .isEqualTo(t.times(b))
                .hasSameHashCodeAs(t.times(b))
                .hasToString("b*t");
        assertThat(b.plus(Dim.ONE).times(Dim.of(32)).minus(b.times(Dim.of(32)))).isEqualTo(Dim.of(32));
        assertThat(b.minus(Dim.of(2))).hasToString("b-2");
    }

    @Test
    void symbolsDifferEvenWhenSpelledAlike() {
        assertThat(Dim.of(symbols.getFirst().twin())).isNotEqualTo(b);
    }

    @Test
    void foldingAgreesWithArithmetic() {
        int folded = 0;
        for (int trial = 0; trial < 2000; trial++) {
            Dim left = polynomial(3);
            Dim right = polynomial(2);
            ToLongFunction<Symbol> values = assignment();
            for (SizeOperator operator : SizeOperator.values()) {
                Optional<Dim> result = operator.fold(left, right);
                if (result.isPresent() && right.evaluate(values) != 0) {
                    assertThat(result.get().evaluate(values))
                            .as("%s %s %s", left, operator, right)
                            .isEqualTo(operator.apply(left.evaluate(values), right.evaluate(values)));
                    folded++;
                }
            }
        }
        assertThat(folded).isGreaterThan(6000);
    }

    @Test
    void aProductDividesOut() {
        for (int trial = 0; trial < 500; trial++) {
            Dim quotient = polynomial(2);
            Dim divisor = polynomial(2);
            if (!divisor.is(0)) {
                assertThat(quotient.times(divisor).dividedExactlyBy(divisor)).contains(quotient);
            }
        }
    }

    @Test
    void aVerdictIsNeverWrong() {
        Set<Condition.Verdict> seen = new HashSet<>();
        for (int trial = 0; trial < 2000; trial++) {
            for (Condition.Relation relation : Condition.Relation.values()) {
                Condition condition = new Condition(relation, polynomial(2), polynomial(2));
                ToLongFunction<Symbol> values = assignment();
                boolean holds = condition.holds(
                        condition.left().evaluate(values), condition.right().evaluate(values));
                assertThat(condition.verdict())
                        .as("%s", condition)
                        .isNotEqualTo(holds ? Condition.Verdict.FAILS : Condition.Verdict.HOLDS);
                seen.add(condition.verdict());
            }
        }
        assertThat(seen).hasSize(3);
    }

    @Test
    void whatHoldsForEveryDimensionNeedsNoCheck() {
        assertThat(Condition.atMost(Dim.ZERO, b).verdict()).isEqualTo(Condition.Verdict.HOLDS);
        assertThat(Condition.atMost(b, Dim.of(Dim.MAX)).verdict()).isEqualTo(Condition.Verdict.HOLDS);
        assertThat(productFits(b, Dim.of((1 << 22) - 1))).isEqualTo(Condition.Verdict.HOLDS);
        assertThat(SizeOperator.MAX.fold(b, Dim.ZERO)).contains(b);
        assertThat(SizeOperator.MAX.fold(Dim.ZERO, b)).contains(b);
    }

    @Test
    void aSizeThatIsNoDimensionMayBeNegativeOrHuge() {
        Dim size = Dim.of(Symbol.unknownSize(NOWHERE));
        assertThat(Condition.atMost(Dim.ZERO, size).verdict()).isEqualTo(Condition.Verdict.OPEN);
        assertThat(Condition.atMost(size, Dim.of(Dim.MAX)).verdict()).isEqualTo(Condition.Verdict.OPEN);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, -1})
    void aProductThatMayReachTheLimitIsChecked(long sign) {
        assertThat(productFits(b.times(Dim.of(sign)), Dim.of(1 << 22))).isEqualTo(Condition.Verdict.OPEN);
        assertThat(productFits(Dim.of(sign * Dim.MAX), Dim.of(1 << 22))).isEqualTo(Condition.Verdict.FAILS);
    }

    private static Condition.Verdict productFits(Dim left, Dim right) {
        return new Condition(Condition.Relation.PRODUCT_FITS, left, right).verdict();
    }

    @Test
    void aHugePolynomialIsNotFolded() {
        Dim power = b;
        for (int degree = 1; degree < 16; degree++) {
            power = SizeOperator.MUL.fold(power, b).orElseThrow();
        }
        assertThat(SizeOperator.MUL.fold(power, b)).isEmpty();
    }

    @Test
    void norIsOneOfOver64Terms() {
        Dim sum = Dim.ZERO;
        for (int terms = 0; terms < 64; terms++) {
            sum = SizeOperator.ADD.fold(sum, Dim.of(Symbol.named("n", NOWHERE))).orElseThrow();
        }
        assertThat(SizeOperator.ADD.fold(sum, b)).isEmpty();
    }

    private ToLongFunction<Symbol> assignment() {
        long[] values = random.longs(symbols.size(), 0, 6).toArray();
        return symbol -> values[symbols.indexOf(symbol)];
    }

    private Dim polynomial(int depth) {
        if (depth == 0 || random.nextInt(4) == 0) {
            return random.nextBoolean()
                    ? Dim.of(random.nextInt(-3, 5))
                    : Dim.of(symbols.get(random.nextInt(symbols.size())));
        }
        return List.of(SizeOperator.ADD, SizeOperator.SUB, SizeOperator.MUL)
                .get(random.nextInt(3))
                .fold(polynomial(depth - 1), polynomial(depth - 1))
                .orElseThrow();
    }
}
