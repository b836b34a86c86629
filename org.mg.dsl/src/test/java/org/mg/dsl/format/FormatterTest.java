package org.mg.dsl.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.parser.Tokenizer;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.syntax.SyntaxTree;
import org.mg.dsl.syntax.Token;

class FormatterTest {
    private static SyntaxTree parse(String text) {
        return FrontEnd.get().parse(SourceFile.of(Path.of("test.mg"), text));
    }

    private static String format(String text) {
        SyntaxTree tree = parse(text);
        return Edit.apply(tree.file(), Formatter.edits(tree)).text();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            let  a=-b*- 2**-c  -  -1                         | let a = -b * -2 ** -c - -1
            print a [ 1 : -1 , : ] [0],f ( x,"s  s" )        | print a[1:-1, :][0], f(x, "s  s")
            def f(a:tensor[2 x ?]b:tensor[n x(k + 1)]c)->tensor[],tensor[2]=a | def f(a: tensor[2x?], b: tensor[n x (k+1)], c) -> tensor[], tensor[2] = a
            `  precision   f32⏎print  precision`             | precision f32⏎print precision
            print contract(a,(0 1),b,( 1 0 ))                | print contract(a, (0, 1), b, (1, 0))
            print[[ 1,-2 ],[3,4,]]                           | print [[1, -2], [3, 4,]]
            for i in range (3){# Why.⏎⏎# How.⏎print i⏎⏎⏎⏎print i⏎⏎  } | for i in range(3) { # Why.⏎  # How.⏎  print i⏎⏎  print i⏎}
            `⏎⏎  let a = 1    # Lined up.  ⏎⏎⏎`              | let a = 1    # Lined up.
            let a=[[ 1, 2],⏎       [-3,40]]                  | let a = [[ 1, 2],⏎         [-3,40]]
            `   let a = [⏎     [1],⏎   ]`                    | let a = [⏎  [1],⏎]
            let a = f(b, # One.⏎c,g(⏎d⏎))                    | let a = f(b, # One.⏎          c, g(⏎            d⏎          ))
            let a = f(⏎# Alone.⏎⏎ # Too.⏎b)                  | let a = f(⏎  # Alone.⏎⏎  # Too.⏎  b)
            let 𝑥=𝑓(b,⏎c)                                    | let 𝑥 = 𝑓(b,⏎          c)
            let 𝑥=[[1],⏎       [2]]                          | let 𝑥 = [[1],⏎         [2]]
            if(a)and not b{⏎print a⏎⏎}else   if-a{⏎while a<1 or(b){⏎break⏎}⏎}else{# Why.⏎assert(a),"b"⏎} | if (a) and not b {⏎  print a⏎} else if -a {⏎  while a < 1 or (b) {⏎    break⏎  }⏎} else { # Why.⏎  assert (a), "b"⏎}
            let p={ ... q,w :-1 , "a b":{ b } } . w [ "c" ]  | let p = {...q, w: -1, "a b": {b}}.w["c"]
            let p = {⏎w: {⏎b: 1,⏎   },⏎c: {d,⏎e}⏎  }         | let p = {⏎  w: {⏎    b: 1,⏎  },⏎  c: {d,⏎      e}⏎}
            type T={⏎w:tensor[n x 2],b:{ c:U }⏎ }            | type T = {⏎  w: tensor[n x 2], b: {c: U}⏎}
            def f(p:{w:tensor[2 x 2]}q:T)->T,{a:T}{⏎return{p},q⏎} | def f(p: {w: tensor[2x2]}, q: T) -> T, {a: T} {⏎  return {p}, q⏎}
            print map( (a,b)=>-a,r=>( r ),c )                | print map((a, b) => -a, r => (r), c)
            print  f"{ a+1 :>8} {{ {p[ "w" ]}{ {a}.a }" ,f(b,⏎c) | print f"{ a+1 :>8} {{ {p[ "w" ]}{ {a}.a }", f(b,⏎                                              c)
            print a[ : : 2 ],a[1 : 2 : - 1, {i:0}.i : ]      | print a[::2], a[1:2:-1, {i: 0}.i:]
            param k=-1⏎test"t"{⏎print not(a),not -a,not-a⏎}  | param k = -1⏎test "t" {⏎  print not(a), not -a, not-a⏎}
            let tensor=x[x]                                  | let tensor = x[x]
            """)
    void formats(String row, String expected) {
        String formatted = expected.replace("⏎", "\n") + "\n";

        assertThat(format(row.replace("⏎", "\n"))).isEqualTo(formatted);
        assertThat(format(formatted)).isEqualTo(formatted);
    }

    @Test
    void keepsLineBreaksAsTheFileHasThem() {
        assertThat(format("\uFEFF#\r\nlet a=[[1],\r\n       [2]]\r\n\r\n\r\nprint a"))
                .isEqualTo("\uFEFF#\r\nlet a = [[1],\r\n         [2]]\r\n\r\nprint a\r\n");
        assertThat(format(" \n\n")).isEmpty();
    }

    static Stream<Path> programs() throws IOException {
        Path checkout = Path.of(System.getProperty("mg.checkout"));
        try (Stream<Path> examples = Files.walk(checkout.resolve("examples"));
                Stream<Path> cases = Files.walk(checkout.resolve("org.mg.tests/src/test"))) {
            return Stream.concat(examples, cases).filter(path -> path.toString().endsWith(".mg")).toList().stream();
        }
    }

    @ParameterizedTest
    @MethodSource("programs")
    void changesOnlyLayoutAndSettlesAtOnce(Path program) throws UnreadableFileException {
        String text = SourceFile.read(program).text();
        Random random = new Random(1);
        String messy =
                Pattern.compile("(?m)^|(?<=[,(=]) ").matcher(text).replaceAll(_ -> " ".repeat(1 + random.nextInt(3)));

        for (String source : List.of(text, messy)) {
            String formatted = format(source);

            assertThat(formatted.replaceAll("[\\s,]", "")).isEqualTo(source.replaceAll("[\\s,]", ""));
            assertThat(words(formatted)).isEqualTo(words(source));
            assertThat(parse(formatted).errors()).hasSameSizeAs(parse(source).errors());
            assertThat(format(formatted)).isEqualTo(formatted);
        }
    }

    /** Whatever the spaces between the tokens of a program, formatting gives the same text. */
    @Test
    void findsItsWayBackFromAnySpacing() {
        String tidy = """
                type Net = {
                  w: tensor[d x 2],
                  b: {c: tensor[2x?]},
                }
                def f(p: Net, g) -> Net {
                  if p.w[0, ::-1][0] > 1 and -g(p) {
                    return {...p, w: -p["w"]}
                  } else if {a: 1}.a or (2) {
                    assert map((a, b) => -a, p, p), "x"
                  }
                  return p
                }
                """;
        Random random = new Random(2);
        SourceFile file = parse(tidy).file();
        for (int round = 0; round < 50; round++) {
            List<Edit> spaces = Tokenizer.tokens(file).stream()
                    .map(token -> Edit.before(token.span(), " ".repeat(random.nextInt(3))))
                    .toList();

            assertThat(format(Edit.apply(file, spaces).text())).isEqualTo(tidy);
        }
    }

    private static List<String> words(String text) {
        return Tokenizer.tokens(SourceFile.of(Path.of(""), text)).stream()
                .filter(token -> !token.is(","))
                .map(token -> token.kind()
                        + (token.kind() == Token.Kind.STRING
                                ? token.text()
                                : token.text().replaceAll("\\s", "")))
                .toList();
    }
}
