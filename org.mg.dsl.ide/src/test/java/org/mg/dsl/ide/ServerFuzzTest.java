package org.mg.dsl.ide;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random edits and random requests, some of them malformed. Each gets an answer, and none harms the server. */
class ServerFuzzTest extends EditorTest {
    private static final Path EXAMPLES = Path.of(System.getProperty("mg.checkout"), "examples");
    private static final Long SECONDS = Long.getLong("mg.fuzz.seconds");
    private static final int EDITS = 20;
    private static final int INTERNAL_ERROR = -32603;

    private static final List<String> METHODS = Stream.concat(
                    Stream.concat(
                                    LanguageServerTest.FEATURES.stream(),
                                    Stream.of("prepareRename", "rename", "codeAction"))
                            .map(name -> "textDocument/" + name),
                    Stream.of("workspace/symbol", "mg/view"))
            .toList();

    private static final List<String> JUNK = List.of(
            "",
            "(",
            ")",
            "[",
            "]",
            "{",
            "}",
            "\n",
            "\r",
            "\r\n",
            "\"",
            "@",
            ",",
            " ",
            "−",
            "😀",
            "#",
            ":",
            "x",
            "0",
            "?",
            "def ",
            "let ",
            "tensor[",
            "import \"",
            "grad(",
            "\uFEFF",
            "1e999",
            ".",
            "[\"",
            "f\"{",
            "...",
            "=>",
            "} else {\n",
            "if ",
            "type ",
            "not ");

    private static final List<String> WRONG_VALUES =
            List.of("null", "-1", "1e99", "0.5", "true", "\"\"", "\"%\"", "[]", "[null]", "{}");

    private static final String WITH_RECORDS = """
            param rate = 0.5
            type Net = {
              w: tensor[d x 2],
              "b b": {b: tensor[2]},
            }
            def model(p: Net, x: tensor[n x d]) = x @ p.w + p["b b"].b[0]
            def step(f, p) {
              if rank(p.w) == 2 {
                return p - rate * grad(f(p), p)
              }
              return p
            }
            let w = ones(3, 2)
            let p = {w, "b b": {b: ones(2)}}
            while sum(p) > 1 and not false {
              let p = step(q => sum(model(q, ones(4, 3))), p)
              if p.w[0, 0] < 0 {
                let t = p.w[::2]
              } else if rate > 1 {
                break
              } else {
                let t = w[1:]
              }
              print f"{sum(t):.3f} of {p.w[0, 0]}", flatten({...p, w})
            }
            test "it" {
              assert close(map(r => r.a, {a: [1, 2]}), [1, 2]), "no"
            }
            """;

    private static final List<String> PROGRAMS = new ArrayList<>();
    private static final Multiset<String> COUNTS = TreeMultiset.create();

    private SplittableRandom random;

    @BeforeAll
    static void readPrograms() throws IOException {
        for (Path root : List.of(EXAMPLES, EXAMPLES.resolveSibling("org.mg.tests/src/test/resources/cases"))) {
            try (Stream<Path> tree = Files.walk(root)) {
                for (Path file : tree.filter(path -> path.toString().endsWith(".mg"))
                        .sorted()
                        .toList()) {
                    PROGRAMS.add(Files.readString(file));
                }
            }
        }
    }

    @AfterAll
    static void tally() {
        if (SECONDS != null) {
            System.err.println("the server: " + COUNTS);
        }
    }

    static LongStream seeds() {
        long start = System.nanoTime();
        return SECONDS == null
                ? LongStream.range(0, 12)
                : LongStream.iterate(
                        Long.getLong("mg.fuzz.seed", 0),
                        _ -> System.nanoTime() - start < SECONDS * 1e9,
                        seed -> seed + 1);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void everyRequestIsAnswered(long seed) throws IOException {
        random = new SplittableRandom(seed);
        write("lib/nn.mg", Files.readString(EXAMPLES.resolve("lib/nn.mg")));
        TestDocument buffer = open(seed % 2 == 0 ? WITH_RECORDS : any(PROGRAMS));
        for (int i = 0; i < EDITS; i++) {
            int start = random.nextInt(buffer.text().length() + 1);
            int end = Math.min(buffer.text().length(), start + random.nextInt(3) * random.nextInt(8));
            String old = buffer.text().substring(start, end);
            String text = random.nextBoolean() ? any(JUNK) : excerpt();
            if (!splits(buffer.text(), start) && !splits(buffer.text(), end)) {
                buffer.replace(start, end, text);
                COUNTS.add("edits");
                askAround(buffer, start + text.length());
                // Most are taken back, so that the file stays nearly right.
                if (random.nextInt(4) > 0
                        && !splits(buffer.text(), start)
                        && !splits(buffer.text(), start + text.length())) {
                    buffer.replace(start, start + text.length(), old);
                }
            }
        }
        assertThat(buffer.diagnostics())
                .as("after the edits, beside those of a fresh copy of%n%s", buffer.text())
                .hasToString(
                        open("copy.mg", buffer.text()).diagnostics().toString().replace("copy.mg", "main.mg"));
    }

    /** No position of the protocol lies inside a line break, and no editor's inside a character. */
    private static boolean splits(String text, int offset) {
        return text.startsWith("\r\n", offset - 1)
                || (offset < text.length() && Character.isLowSurrogate(text.charAt(offset)));
    }

    private String excerpt() {
        String program = any(PROGRAMS);
        int start = random.nextInt(program.length());
        return program.substring(start, Math.min(program.length(), start + random.nextInt(30)))
                .replaceAll("\\p{Cs}", "");
    }

    /** Several at once, as editors do. */
    private void askAround(TestDocument buffer, int edit) {
        Map<Integer, String> asked = new TreeMap<>();
        for (int i = 0; i < 5; i++) {
            int at = random.nextBoolean() ? edit : random.nextInt(buffer.text().length() + 1);
            JsonObject parameters = new Gson()
                    .toJsonTree(buffer.parameters(
                            "position", buffer.position(at),
                            "range",
                                    random.nextBoolean()
                                            ? buffer.range(at, at)
                                            : buffer.range(0, buffer.text().length()),
                            "newName", any(List.of("fresh", "x", "sum", "let", "", "a b", "θ")),
                            "query", any(JUNK),
                            "stage", any(List.of("mg", "structured", "loops", "gpu", "llvm"))))
                    .getAsJsonObject();
            if (random.nextInt(8) == 0) {
                damage(parameters);
                COUNTS.add("requests with a wrong value");
            }
            String method = any(METHODS);
            int id = server.ask(method, parameters);
            asked.put(id, method + " " + parameters);
            if (random.nextInt(10) == 0) {
                server.notify("$/cancelRequest", Map.of("id", id));
            }
        }
        if (random.nextInt(5) == 0) {
            sendBrokenJson(buffer);
        }
        asked.forEach((id, request) -> assertPlain(server.response(id), request + " about\n" + buffer.text()));
    }

    private void damage(JsonObject object) {
        String key = any(object.keySet().stream().sorted().toList());
        if (object.get(key) instanceof JsonObject part && random.nextBoolean()) {
            damage(part);
        } else {
            object.add(key, JsonParser.parseString(any(WRONG_VALUES)));
        }
    }

    private void sendBrokenJson(TestDocument buffer) {
        String whole = "{\"jsonrpc\":\"2.0\",\"id\":\"broken\",\"method\":\"%s\",\"params\":%s}"
                .formatted(any(METHODS), new Gson().toJson(buffer.parameters()));
        String broken = whole.substring(0, random.nextInt(random.nextBoolean() ? 70 : whole.length()));
        server.send(broken);
        COUNTS.add("requests cut short");
        JsonObject response = server.receive(
                message -> message.has("error") && List.of("", "broken").contains(Json.text(message, "id")));
        assertPlain(response, broken);
    }

    private static void assertPlain(JsonObject response, String request) {
        COUNTS.add(response.has("error") ? "errors " + Json.text(response, "error.code") : "results");
        if (response.has("error")) {
            assertThat(Json.number(response, "error.code"))
                    .as("%s for %s", response, request)
                    .isNotEqualTo(INTERNAL_ERROR);
            assertThat(response.toString()).as(request).doesNotContain("Exception", "stackTrace");
        }
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
