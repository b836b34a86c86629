package org.mg.dsl.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.Fixture.check;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.util.Each;

/** What the checker tells editors. */
class FactsTest {
    private static <T extends Fact> Stream<T> facts(Class<T> kind, String source) {
        return Each.only(kind, check(source).facts().stream());
    }

    @Test
    void eachPartOfAChainOrATypeHasItsValueOnce() {
        assertThat(facts(Fact.Expression.class, "let k = 1 + 2 + 4\ndef f(a: tensor[k]) = a"))
                .extracting(fact -> fact.span().text() + ": " + fact.value().describe())
                .containsOnlyOnce("1 + 2: number 3", "1 + 2 + 4: number 7", "k: number 7");
    }

    @Test
    void aTypedLoadIsAFunctionToo() {
        assertThat(facts(Fact.Function.class, "let a: tensor[2] = load(\"later.npy\")"))
                .extracting(fact -> fact.doc().name())
                .containsExactly("load");
    }

    @Test
    void aGenericDefShowsItsDeclaredResults() {
        assertThat(facts(Fact.Function.class, "def f(a) -> tensor[2] = a"))
                .extracting(fact -> fact.doc().signature())
                .containsExactly("f(a) -> tensor[2]");
    }

    @Test
    void aDefHasItsResults() {
        assertThat(facts(Fact.Results.class, "def f(a: tensor[n]) = a[1:]"))
                .flatExtracting(Fact.Results::values)
                .extracting(Value::describe)
                .containsExactly("tensor[n-1]");
    }
}
