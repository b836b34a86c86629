package org.mg.tests.readers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Damages sample files. A file is a string with a character for each byte, so that it need not be text. */
final class Mutator {
    private static final Pattern NUMBER = Pattern.compile("\\d+(?:\\.\\d+)?");
    private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w*");
    private static final Pattern SIGN = Pattern.compile("\\p{Punct}");
    private static final Pattern LINE_BREAK = Pattern.compile("\n");
    private static final Pattern TOKEN = Pattern.compile("(?s)" + NUMBER + "|" + WORD + "|.");

    private static final List<String> NUMBERS = List.of("""
            0 8 9 -0.0 0.5 1e308 1e999 5e-324 0x1F 1e 1. nan inf 2147483647 2147483648 4294967296 1099511627776
            4611686018427387904 9223372036854775807 9223372036854775808 99999999999999999999""".split("\\s", -1));

    private static final List<String> ODDITIES = Stream.of(
                    "\uFEFF", "\r", "\r\n", "\t", "\0", "\u001A", "\u00A0", "\u2028", "\u202E", "−", "θ", "😀", "“",
                    "\\", "\"", "'")
            .map(text -> new String(text.getBytes(UTF_8), ISO_8859_1))
            .toList();

    private final List<List<String>> samples;

    /** Tokens from these are what is put in, besides numbers and odd characters. */
    Mutator(List<String> samples) {
        this.samples = samples.stream().map(Mutator::tokens).toList();
    }

    static List<String> tokens(String file) {
        return TOKEN.matcher(file).results().map(MatchResult::group).toList();
    }

    /** Mostly a single change, since a file that is nearly right gets furthest. */
    String mutant(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<String> tokens = new ArrayList<>(any(samples, random));
        do {
            change(tokens, random);
        } while (random.nextInt(5) < 2);
        return String.join("", tokens);
    }

    private void change(List<String> tokens, SplittableRandom random) {
        if (tokens.isEmpty()) {
            tokens.add(" ");
        }
        int at = random.nextInt(tokens.size());
        List<String> stretch = tokens.subList(at, Math.min(tokens.size(), at + 1 + random.nextInt(12)));
        switch (random.nextInt(16)) {
            case 0 -> tokens.remove(at);
            case 1 -> stretch.clear();
            case 2 -> tokens.add(at, String.join("", stretch).repeat(random.nextInt(8) == 0 ? 50 : 1));
            case 3 -> tokens.subList(at, tokens.size()).clear();
            case 4 -> tokens.add(at, any(ODDITIES, random));
            case 5 -> tokens.set(at, Character.toString(random.nextInt(256)));
            case 6 -> tokens.add(at, excerpt(any(samples, random), random));
            case 7 -> tokens.add(next(tokens, at, LINE_BREAK), line(any(samples, random), random));
            case 8 -> tokens.add(next(tokens, at, LINE_BREAK), line(tokens, random));
            case 9, 10 -> replace(tokens, at, NUMBER, any(NUMBERS, random));
            case 11 -> replace(tokens, at, NUMBER, Integer.toString(random.nextInt(-1, 5)));
            case 12, 13 -> replace(tokens, at, WORD, like(WORD, tokens, random));
            case 14 -> replace(tokens, at, WORD, like(WORD, any(samples, random), random));
            default -> replace(tokens, at, SIGN, like(SIGN, any(samples, random), random));
        }
    }

    /** Replaces the next token of a kind. */
    private static void replace(List<String> tokens, int from, Pattern kind, String text) {
        int at = next(tokens, from, kind);
        if (at < tokens.size()) {
            tokens.set(at, text);
        }
    }

    private static String like(Pattern kind, List<String> tokens, SplittableRandom random) {
        int at = next(tokens, random.nextInt(tokens.size() + 1), kind);
        return at < tokens.size() ? tokens.get(at) : "";
    }

    private static int next(List<String> tokens, int from, Pattern kind) {
        int at = from;
        while (at < tokens.size() && !kind.matcher(tokens.get(at)).matches()) {
            at++;
        }
        return at;
    }

    private static String excerpt(List<String> tokens, SplittableRandom random) {
        int from = random.nextInt(tokens.size() + 1);
        return String.join("", tokens.subList(from, Math.min(tokens.size(), from + 1 + random.nextInt(8))));
    }

    /** With the line break before it. */
    private static String line(List<String> tokens, SplittableRandom random) {
        int from = next(tokens, random.nextInt(tokens.size() + 1), LINE_BREAK);
        return from == tokens.size() ? "" : String.join("", tokens.subList(from, next(tokens, from + 1, LINE_BREAK)));
    }

    private static <T> T any(List<T> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
