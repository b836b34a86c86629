package org.mg.dsl.parser;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.syntax.Sections;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.syntax.SyntaxTree;

class ReparserTest {
    private static final String SOURCE = """
            import "a.mg"
            # note
            let a: tensor[2x?] = [[1, 2],
              [3, -4]]
            def f(x: tensor[n], y) -> tensor[n] {
            let z = x[1:] * (y + 1)
              return z
            }
            print "a", f(a[0], contract(a, (0), a, (1,)))\r
            let b = [pi, -a]
            for i in range(3) {
              let b = b ** 2
            }
            def g(x) = x
            param k = 2
            type T = {
              w: tensor[k],
            }
            if k > 1 and not b {
            let c = {...b, w: {
              a}}
            } else if {a: b}.a {
              print f"{c.w:.2f} {{ {c["w"]}", map((r, s) => r[::2], b, b)
            } else {
              while (k) {
                break
              }
            }
            test "t" {
              assert b, "no"
            }
            save "b.npy", b
            print b
            """;
    private static final List<String> INSERTS = List.of(
            "",
            "",
            "\n",
            "\r",
            "(",
            "]",
            "[",
            "{\n",
            "}",
            "\"",
            "#",
            " ",
            "x",
            "let ",
            "\nlet c = 1\n",
            "$",
            ",",
            "{",
            "f\"{",
            ".",
            ":",
            "\nif ",
            "} else {\n",
            "\nelse",
            "\ntype ",
            "\nprint , ");

    private final List<Integer> parsed = new ArrayList<>();
    private final Reparser reparser = new Reparser(
            file -> {
                parsed.add(file.text().length());
                return FrontEnd.get().parse(file);
            },
            2);

    private static SyntaxTree joined(Sections sections) {
        List<Stmt> statements = IntStream.range(0, sections.list().size())
                .boxed()
                .flatMap(i ->
                        sections.relocation(i).statements(sections.list().get(i).statements()).stream())
                .toList();
        return new SyntaxTree(sections.file(), statements, sections.errors(), sections.isBalanced());
    }

    @Tag("slow")
    @Test
    void equalsParsingFromScratch() {
        Random random = new Random(5);
        Sections original = reparser.parse(SourceFile.of(Path.of("test.mg"), SOURCE));
        Sections tree = original;
        for (int edit = 0; edit < 3000; edit++) {
            tree = edit % 4 == 0 ? original : tree;
            String text = tree.file().text();
            int start = random.nextInt(text.length() + 1);
            int end = Math.min(text.length(), start + random.nextInt(4) * random.nextInt(4));
            SourceFile edited = tree.file()
                    .withText(text.substring(0, start)
                            + INSERTS.get(random.nextInt(INSERTS.size()))
                            + text.substring(end));
            tree = reparser.reparse(tree, edited);
            assertThat(joined(tree))
                    .as("%s%n=>%n%s", text, edited.text())
                    .isEqualTo(FrontEnd.get().parse(edited));
            if (edit % 10 == 3) {
                assertThat(new PieceParser(FrontEnd.get()::parse, 1 + random.nextInt(60)).parse(edited))
                        .as(edited.text())
                        .isEqualTo(joined(tree));
            }
        }
    }

    @Test
    void parsesOnlyAroundTheEdit() {
        String half = SOURCE.repeat(20);
        Sections tree = reparser.parse(SourceFile.of(Path.of("test.mg"), half + "let edited = 1\n" + half));
        parsed.clear();
        assertThat(reparser.reparse(tree, tree.file().withText(half + "let edited = (1 +\n" + half))
                        .errors())
                .hasSize(1);
        assertThat(parsed).containsExactly("let edited = (1 +\nimport \"a.mg\"\n# note\n".length());
    }
}
