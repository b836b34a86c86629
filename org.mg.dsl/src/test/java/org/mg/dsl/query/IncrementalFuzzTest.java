package org.mg.dsl.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Multimaps;
import com.google.common.collect.Streams;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.parser.Reparser;
import org.mg.dsl.parser.Tokenizer;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** After each of many random edits, an analysis says what checking the whole text afresh says. */
class IncrementalFuzzTest {
    private static final String SOURCE = """
            import "lib.mg"
            let width = 3
            let a: tensor[n x d] = load("a.csv")
            # Doubles it.
            def twice(p) = p * 2
            let b = ones(width, 2)
            def both(p, q) {
              let r = twice(p) @ q
              return r, twice(r)
            }
            def typed(p: tensor[m x width]) = both(p, ones(width, 1))
            let c, e = both(a, b)
            let w = shifted(b)
            let loss = sum(a @ w)
            let column = row_sum(c)
            for i in range(n) {
              let inner = twice(w[:i])
              let w = w - grad(sum(w * w), w) + sum(inner)
            }
            let again: tensor[n x d] = load("a.csv")
            print grad(loss, b), column - transpose(row_max(e)), again
            let b = w
            print twice(column), twice(b), late(b)
            def late(p) = softmax(p) + width
            save "a.csv", b
            """;

    private static final String WITH_RECORDS = """
            precision f32
            import "lib.mg"
            # The step.
            param rate = 0.5
            param n = 2
            let width = 3
            type Net = {w: tensor[d x width], b: tensor[n]}
            let c = {w: ones(4, 3), b: ones(n) * eps}
            type Both = {inner: Net, a: Pair}
            def typed(p: Net, a: tensor[d]) = sum(p.w) * rate + a
            let p: Net = c
            def twice(f, a) = f(f(a))
            def both(p) {
              if rank(p.b) == 1 {
                let a = p.b
              } else {
                let a = p.w
              }
              return {...p, a}
            }
            if sum(p.b) > rate {
              let w = p.w
              let column = 1
            } else if not n {
              let w = zeros(d, width)
            } else {
              let w = c.w
            }
            let loss = typed(p, w[:, 0])
            while sum(p) < 10 and true {
              let p = p - grad(sum(p * p), p)
              if p.b[0] > 0 {
                break
              }
            }
            test "a" {
              let b: Pair = {a: ones(n)}
              assert close(b.a, twice(shifted, b.a) * rate), f"{width} {n}"
            }
            let b = twice(a => a * w, p.w)
            assert all(b > 0)
            def late(p: Both) = both(p.inner).a
            print f"{sum(loss):.3f} {eps}", map(a => a["w"][0], [both(c), both(p)]), b, d
            """;

    private static final List<String> WORDS = List.of("""
            a b c w n d loss inner width column twice both late shifted p 1 2 4 transpose(b) ( { \
            rate eps Net Pair Both 0.5 "s" {w} p.w let param type if while else not test break precision f32""".split(" "));
    private static final Pattern WORD = Pattern.compile("\\w+");

    @TempDir
    Path folder;

    private SourceFile source;

    @BeforeEach
    void writeInputs() throws IOException {
        Files.writeString(
                folder.resolve("lib.mg"),
                "let eps = 2\ntype Pair = {a: tensor[n]}\ndef shifted(p) = p + 1\ndef late(p) = p");
        Files.writeString(folder.resolve("a.csv"), "1.5,2,3\n4,5,6\n");
        source = SourceFile.of(folder.resolve("main.mg"), SOURCE);
    }

    @Test
    void theEditsStartFromAValidProgram() {
        assertThat(FrontEnd.get().check(source.withText(WITH_RECORDS)).errors()).isEmpty();
    }

    @Test
    void agreesWithAFreshCheck() {
        long seed = Long.getLong("mg.fuzz.seed", 1);
        Instant end = Instant.now().plusSeconds(Long.getLong("mg.fuzz.seconds", 0));
        for (int round = 0; round < 80 || Instant.now().isBefore(end); round++) {
            Random random = new Random(seed + round);
            String start = random.nextBoolean() ? SOURCE : WITH_RECORDS;
            Analysis analysis = Analysis.of(
                    source.withText(start),
                    SourceFile::read,
                    new Reparser(FrontEnd.get()::parse, 1 + random.nextInt(4)));
            List<String> history = new ArrayList<>(List.of(start));
            for (int edit = 0; edit < 12; edit++) {
                history.add(
                        random.nextInt(3) == 0
                                ? history.get(random.nextInt(history.size()))
                                : edited(history.getLast(), random));
                analysis = analysis.with(source.withText(history.getLast()));
                compare(
                        analysis,
                        random.nextInt(history.getLast().length() + 1),
                        "from seed " + (seed + round) + ":\n" + history.getLast());
            }
        }
    }

    private static String edited(String text, Random random) {
        List<String> lines = new ArrayList<>(text.lines().toList());
        int line = random.nextInt(lines.size());
        switch (random.nextInt(6)) {
            case 0 -> lines.remove(line);
            case 1 -> lines.add(random.nextInt(lines.size()), lines.get(line));
            case 2 -> Collections.swap(lines, line, random.nextInt(lines.size()));
            default -> {
                List<MatchResult> words = WORD.matcher(text).results().toList();
                MatchResult word = words.get(random.nextInt(words.size()));
                return text.substring(0, word.start())
                        + (random.nextInt(20) == 0 ? "" : WORDS.get(random.nextInt(WORDS.size())))
                        + text.substring(word.end());
            }
        }
        return String.join("\n", lines) + "\n";
    }

    private static void compare(Analysis analysis, int offset, String what) {
        SourceFile file = analysis.file();
        CheckedProgram fresh = FrontEnd.get().check(file);

        assertThat(analysis.tree()).as(what).isEqualTo(FrontEnd.get().parse(file));
        assertThat(analysis.tokens()).as(what).isEqualTo(Tokenizer.tokens(file));
        assertThat(Each.map(analysis.diagnostics(), String::valueOf))
                .as(what)
                .isEqualTo(Each.map(fresh.diagnostics(), String::valueOf));
        Multimaps.index(fresh.facts(), Fact::span)
                .asMap()
                .forEach((span, facts) -> assertThat(described(analysis.facts(Fact.class, span)))
                        .as(what)
                        .isEqualTo(described(facts)));
        assertThat(visible(analysis, offset))
                .as("at %s, %s", offset, what)
                .isEqualTo(visible(
                        Analysis.of(file, SourceFile::read, new Reparser(FrontEnd.get()::parse, 1000)), offset));
    }

    private static List<String> described(Collection<? extends Fact> facts) {
        return facts.stream()
                .map(fact -> fact.span() + " "
                        + switch (fact) {
                            case Fact.Expression expression ->
                                expression.value().describe();
                            case Fact.Declaration name ->
                                name.value().describe() + " " + name.role() + " " + name.origin();
                            case Fact.Results results ->
                                Each.map(results.values(), Value::describe).toString();
                            case Fact.Product product -> product.operands() + " " + product.result();
                            case Fact.Use _,
                                    Fact.ImpliedUse _,
                                    Fact.Field _,
                                    Fact.Type _,
                                    Fact.Function _,
                                    Fact.Import _,
                                    Fact.Remark _ -> fact.toString();
                        })
                .toList();
    }

    private static List<String> visible(Analysis analysis, int offset) {
        Visible visible = analysis.visibleAt(offset);
        return Streams.concat(
                        visible.types().stream().map(String::valueOf),
                        visible.values().map(name -> name.text() + ": " + Value.describe(name.values())),
                        visible.functions().stream().map(FunctionDoc::signature))
                .toList();
    }

    @Test
    void anEditChecksOnlyWhatItAffects() {
        String chain = IntStream.range(0, 1000)
                .mapToObj(i -> "let a%d = a%d + 1\n".formatted(i + 1, i))
                .collect(joining());
        SourceFile file = source.withText("let a0 = ones(2)\n" + chain);
        Analysis before = Analysis.of(file, SourceFile::read);

        assertThat(lastValue(before.with(source.withText("let a0 = zeros(2)\n" + chain))))
                .isSameAs(lastValue(before));
        assertThat(lastValue(before.with(source.withText("let a0 = ones(3)\n" + chain)))
                        .describe())
                .isEqualTo("tensor[3]");
    }

    @Test
    void aLongFileOffersItsNearestNamesAndThoseThatMatchFromAnywhere() {
        String text = "let far = ones(2)\nlet size = 3\nlet hidden = 1\nlet hidden = ones(2)\n"
                + IntStream.range(0, 1000)
                        .mapToObj(i -> "let a%d = ones(2)\n".formatted(i))
                        .collect(joining());

        assertThat(offered(text + "print 1 + ")).contains("a999", "a600").doesNotContain("a1", "far");
        assertThat(offered(text + "print 1 + fa")).contains("far");
        assertThat(offered(text + "def f(p) = p + ")).contains("size").doesNotContain("hidden", "a999");
    }

    @Test
    void aPrecisionIsOfferedOnlyFirstAndThenItsNames() {
        assertThat(offered("# About.\npre")).contains("precision");
        assertThat(offered("let a = 1\npre")).doesNotContain("precision");
        assertThat(offered("precision f")).containsExactly("f64", "f32");
        assertThat(offered("precision f32 ")).isEmpty();
    }

    private List<String> offered(String text) {
        Completions.Offer offer = Completions.at(Analysis.of(source.withText(text), SourceFile::read), text.length());
        return Each.map(offer.items(), item -> item.edit().text());
    }

    private static Value lastValue(Analysis analysis) {
        return analysis.values(((Stmt.Let) analysis.tree().statements().getLast())
                        .value()
                        .span())
                .getFirst();
    }
}
