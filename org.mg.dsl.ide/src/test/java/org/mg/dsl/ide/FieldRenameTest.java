package org.mg.dsl.ide;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FieldRenameTest extends EditorTest {
    /** « and » mark what is renamed. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "let p = {«¦w»: 1, b: 2}⏎let q = {w: 1, b: 2}⏎let k = sum(q)⏎print (k * p).«w», (k * q).w",
                "let p = {«w»: {w: 1}}⏎print p.«¦w».w, p[\"«w»\"][\"w\"]",
                "let p = {w: {«w»: 1}}⏎print p.w[\"¦«w»\"], {...p.w, «w»: 2, b: 3}",
                "type T = {«¦w»: tensor[]}⏎type U = {a: T}⏎def f(p: U) -> T = p.a⏎def g(p: T) = p.«w»⏎print f({a: {«w»: 1}})",
                "def f(p) = p.«¦w»⏎print f({«w»: 1}), f({«w»: 1, b: 2})",
                "def f(p) = p.«¦w»⏎def g(p) = p.«w» + f(p)",
                "def both(a, b) {⏎  return b, a⏎}⏎def two(a, b) = both(a, b)⏎let q, p = two({«¦w»: 1}, {w: 2})⏎print p.«w», q.w",
                "let p = {«w»: [1]}⏎let q = {w: [1]}⏎let a, b = grad(sum(p) * sum(q), p, q)⏎print a.«¦w», b.w",
                "let p = {«¦w»: 1}⏎while p.«w» {⏎  if 1 {⏎    let p = {«w»: 0}⏎  }⏎}⏎assert close(p, {«w»: 0})",
                "def at(f, a) = f(a)⏎def g(p) = p.«w»⏎print at(g, {«¦w»: 1}), at(r => r.«w», {«w»: 2})",
                "print map(r => {«¦w»: r.w}, {w: [1]}).«w», map(exp, {w: [1]}).w",
                "let p = {«¦w»: [1], b: [2]}⏎print unflatten(flatten([p, p][0]), take(p, [0])).«w»",
                "def id(a) = a⏎print id(1), id(2), id(3), id(4), id(5), id({«¦w»: 1}).«w»",
                "test \"t\" {⏎  let p = {«¦w»: 1}⏎  assert p.«w», f\"{p.«w»:.1f}\"⏎}",
            })
    void reachesTheRecordsThatMeetAndNoOthers(String row) {
        TestDocument buffer = open(lines(row).replaceAll("[«»]", ""));

        assertThat(buffer.span(buffer.ask("prepareRename")).text()).isEqualTo("w");
        assertThat(buffer.after(buffer.ask("rename", "newName", "gain")))
                .isEqualTo(lines(row).replace("¦", "").replace("«w»", "gain"));
    }

    @Test
    void spellsOutAShortFieldAndQuotesWhatIsNoName() {
        TestDocument buffer = open("let w = 1\nprint ({w} + {¦w: w})[\"w\"]");

        assertThat(buffer.after(buffer.ask("rename", "newName", "a b")))
                .isEqualTo("let w = 1\nprint ({\"a b\": w} + {\"a b\": w})[\"a b\"]");
    }

    @Test
    void followsARecordThroughImportsAndBack() throws IOException {
        String net = write("net.mg", "type Net = {w: tensor[]}\ndef size(p: Net) = p.w");
        String maker = write("maker.mg", "def make() = {w: 1}");
        write("optim.mg", "def step(p) = p * 2\nprint step(1)");
        write("glue.mg", "import \"net.mg\"\nimport \"maker.mg\"\nprint size(make())");
        String far = write("far.mg", "import \"maker.mg\"\nprint make().w");
        write("unrelated.mg", "import \"net.mg\"\nprint {w: 1}.w");
        TestDocument main = open("import \"net.mg\"\nimport \"optim.mg\"\nlet p: Net = {w: 1}\nprint step(p).¦w");

        JsonElement edit = main.ask("rename", "newName", "gain");

        assertThat(Json.at(edit, "changes").getAsJsonObject().keySet())
                .containsExactlyInAnyOrder(main.uri(), net, maker, far);
        assertThat(main.after(edit)).endsWith("{gain: 1}\nprint step(p).gain");
        assertThat(main.list("references")).hasSize(6);
        assertThat(main.list("documentHighlight")).hasSize(2);
        assertThat(Json.text(main.ask("definition"), "0.uri")).isEqualTo(net);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            print {¦w: 1, b: 2}                              | b    | already has the field 'b' at main.mg:1
            let p = {¦w: 1}⏎print {...p, b: 2}               | b    | already has the field 'b' at main.mg:2
            let p = {¦w: 1, b: 2}⏎print flatten({p})         | a    | 'flatten' at main.mg:2 goes by the order of the fields' names
            def f(p) = p.w⏎print {¦w: 1}                     | a    | 'w' at main.mg:1 may be the same field
            let p = {¦w: 1}⏎print p.w +                      | a    | 'w' at main.mg:2 is in a statement with an error
            print {¦w: 1}.w                                  | a b  | 'a b' cannot be a name
            print {¦w: 1}                                    | a"b  | cannot be a name
            """)
    void refusesWhatCouldChangeTheProgram(String marked, String newName, String reason) {
        assertThat(server.error("textDocument/rename", open(lines(marked)).parameters("newName", newName)))
                .startsWith("-32803")
                .contains(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            let t = table("birds.csv")⏎print t.¦mass                             | table("birds.csv")
            def f(r) = r["¦mass"]⏎print f({...table("birds.csv"), age: 1})       | table("birds.csv")
            let p: {bird: {mass: tensor[]}} = load("later.npz")⏎print p.bird.¦mass | load("later.npz")
            """)
    void refusesANameThatComesFromAFile(String marked, String call) throws IOException {
        write("birds.csv", "mass,span\n5000,210\n");

        assertThat(server.error("textDocument/rename", open(lines(marked)).parameters("newName", "span")))
                .contains("the name 'mass' comes from the file that '" + call + "' at main.mg:");
    }

    @Test
    void renamesAFieldThatTheProgramAddsToATable() throws IOException {
        write("birds.csv", "mass,span\n5000,210\n");
        TestDocument buffer = open("print {...table(\"birds.csv\"), age: 1}.¦age");

        assertThat(buffer.after(buffer.ask("rename", "newName", "years")))
                .isEqualTo("print {...table(\"birds.csv\"), years: 1}.years");
    }
}
