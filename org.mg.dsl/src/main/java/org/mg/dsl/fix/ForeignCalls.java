package org.mg.dsl.fix;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.dsl.library.ForeignFunction;
import org.mg.dsl.library.StandardLibrary;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.query.Visible;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Token;
import org.mg.dsl.util.Each;

/**
 * Rewrites the calls in a statement that are NumPy's or PyTorch's: {@code np.linalg.solve(a, b)}, {@code a.sum(axis=0)} or
 * {@code concatenate([a, b])}. It works on tokens, since most of those do not parse.
 */
final class ForeignCalls {
    /** In one of our expressions: a string, or a name that is not called, with the dots that may follow it. */
    private static final Pattern WORD = Pattern.compile("\"[^\"]*\"|\\b[a-z]\\w*\\b(?!\\()(\\.\\.\\.)?");

    private static final Pattern CALLED = Pattern.compile("(\\w+)\\(");

    /** A foreign name may mean so many things, as {@code dot} does. */
    private static final int MAX_MEANINGS = 2;

    /** @param keyword empty for one that goes by its position */
    private record Argument(String keyword, List<Token> tokens) {}

    private final Site site;
    private final int meaning;
    private final Visible visible;
    private final Set<String> functions;

    private ForeignCalls(Site site, int meaning) {
        this.site = site;
        this.meaning = meaning;
        this.visible = site.analysis().visibleAt(site.span().start());
        this.functions = visible.functions().stream().map(FunctionDoc::name).collect(Collectors.toSet());
    }

    static Stream<Fix> of(Site site) {
        return IntStream.range(0, MAX_MEANINGS).boxed().flatMap(meaning -> new ForeignCalls(site, meaning).fix());
    }

    private Stream<Fix> fix() {
        List<Edit> edits = edits(site.analysis().statementTokens(site.span().start()));
        Stream<Edit> imports = edits.stream()
                .flatMap(edit -> CALLED.matcher(edit.text()).results().map(call -> call.group(1)))
                .filter(name -> !functions.contains(name))
                .flatMap(name -> StandardLibrary.moduleWith(name).stream())
                .distinct()
                .map(new NameFixes(site)::importing);
        List<Edit> all = Stream.concat(imports, edits.stream()).toList();
        return edits.stream()
                .filter(edit -> edit.span().touches(site.span()))
                .limit(1)
                .map(edit -> new Fix("Write '" + Ascii.truncate(edit.text(), 50, "...") + "'", all, Fix.Kind.GUESS));
    }

    /** One for each outermost foreign call among the tokens. */
    private List<Edit> edits(List<Token> tokens) {
        List<Edit> edits = new ArrayList<>();
        for (int first = 0; first < tokens.size(); first++) {
            int open = first + 1;
            while (open + 1 < tokens.size() && tokens.get(open).is(".")) {
                open += 2;
            }
            boolean startsCall = tokens.get(first).kind() == Token.Kind.NAME
                    && (first == 0 || !tokens.get(first - 1).is("."))
                    && open < tokens.size()
                    && tokens.get(open).is("(");
            int close = startsCall ? closing(tokens, open) : -1;
            Optional<String> ours =
                    close < 0 ? Optional.empty() : call(tokens.subList(first, open), tokens.subList(open + 1, close));
            if (ours.isPresent()) {
                boolean standsAlone =
                        !tokens.get(Math.max(0, first - 1)).span().text().matches("[-+*/@%<>]+|[=!<>]=")
                                && (close + 1 == tokens.size()
                                        || tokens.get(close + 1).is(",")
                                        || tokens.get(close + 1).closes());
                edits.add(new Edit(
                        span(tokens.subList(first, close + 1)), standsAlone ? ours.get() : operand(ours.get())));
                first = close;
            }
        }
        return edits;
    }

    /** The position of the bracket that closes this one, or -1. */
    private static int closing(List<Token> tokens, int open) {
        int depth = 0;
        for (int i = open; i < tokens.size(); i++) {
            depth += tokens.get(i).opens() ? 1 : tokens.get(i).closes() ? -1 : 0;
            if (depth == 0) {
                return i;
            }
        }
        return -1;
    }

    /** Our spelling of the call, if it is foreign and we have one. A method's object is its first argument. */
    private Optional<String> call(List<Token> callee, List<Token> inside) {
        String name = callee.getLast().text();
        List<Argument> arguments = new ArrayList<>(Each.map(split(inside), ForeignCalls::argument));
        boolean isOurs = callee.size() == 1
                && functions.contains(name)
                && !Each.any(arguments, given -> !given.keyword.isEmpty());
        // A comment between the arguments would be lost.
        if (isOurs || (!inside.isEmpty() && span(inside).text().matches("(?s).*#.*\\R.*"))) {
            return Optional.empty();
        }
        if (callee.size() > 1 && visible.value(callee.getFirst().text()).isPresent()) {
            arguments.addFirst(new Argument("", callee.subList(0, callee.size() - 2)));
        }
        arguments.removeIf(given -> given.keyword.matches("keepdims?"));
        List<String> meanings = ForeignFunction.named(name).stream()
                .flatMap(function -> filled(function, arguments).stream())
                .toList();
        if (!meanings.isEmpty()) {
            return Optional.of(meanings.get(Math.min(meaning, meanings.size() - 1)));
        }
        return Optional.of(name
                        + arguments.stream().map(given -> text(given.tokens)).collect(joining(", ", "(", ")")))
                .filter(_ -> callee.size() > 1 || functions.contains(name))
                .filter(_ -> functions.contains(name)
                        || StandardLibrary.moduleWith(name).isPresent())
                .filter(_ -> arguments.stream().allMatch(given -> given.keyword.matches("|axis")));
    }

    private static Argument argument(List<Token> tokens) {
        return tokens.size() > 2 && tokens.get(1).is("=")
                ? new Argument(tokens.getFirst().text().replaceFirst("^dim$", "axis"), tokens.subList(2, tokens.size()))
                : new Argument("", tokens);
    }

    /** The function's expression with these arguments in it, if they fit its parameters. */
    private Optional<String> filled(ForeignFunction function, List<Argument> arguments) {
        List<Argument> left = new ArrayList<>(arguments);
        Map<String, String> values = new HashMap<>();
        for (String parameter : function.parameters()) {
            List<String> nameAndDefault = Splitter.on('=').splitToList(parameter);
            String name = nameAndDefault.getFirst();
            Optional<Argument> given = left.stream()
                    .filter(each -> each.keyword.isEmpty() || each.keyword.equals(name))
                    .findFirst();
            if (given.isEmpty() && nameAndDefault.size() == 1) {
                return Optional.empty();
            }
            values.put(
                    name,
                    given.map(each -> taken(
                                    each,
                                    name,
                                    parameter.equals(function.parameters().getLast()),
                                    left))
                            .orElse(nameAndDefault.getLast()));
        }
        return Optional.of(WORD.matcher(function.ours()).replaceAll(word -> {
                    String value = values.getOrDefault(word.group(), word.group());
                    String around = "(" + function.ours().substring(0, word.start()) + "#"
                            + function.ours().substring(word.end()) + ")";
                    return Matcher.quoteReplacement(around.matches(".*[(,] ?#[,)].*") ? value : operand(value));
                }))
                .filter(_ -> left.isEmpty());
    }

    /** Removes the argument from those that are left. A last list may also be written as all of those. */
    private String taken(Argument given, String parameter, boolean isLast, List<Argument> left) {
        List<Token> tokens = given.tokens;
        boolean isList = parameter.endsWith("...");
        boolean isBracketed = tokens.getFirst().opens() && closing(tokens, 0) == tokens.size() - 1;
        List<Argument> used = isList && isLast && !isBracketed
                ? left.stream().filter(each -> each.keyword.isEmpty()).toList()
                : List.of(given);
        left.removeAll(used);
        return (isList && isBracketed ? split(tokens.subList(1, tokens.size() - 1)) : Each.map(used, Argument::tokens))
                .stream().map(this::text).collect(joining(", "));
    }

    /** At the commas that are in no bracket. */
    private static List<List<Token>> split(List<Token> tokens) {
        List<List<Token>> parts = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= tokens.size(); i++) {
            if (i == tokens.size() || tokens.get(i).is(",")) {
                parts.add(tokens.subList(start, i));
                start = i + 1;
            } else if (tokens.get(i).opens()) {
                i = Math.max(i, closing(tokens, i));
            }
        }
        parts.removeIf(List::isEmpty);
        return parts;
    }

    /** With the foreign calls in it rewritten. */
    private String text(List<Token> tokens) {
        Span whole = span(tokens);
        StringBuilder text = new StringBuilder(whole.text());
        edits(tokens)
                .reversed()
                .forEach(edit -> text.replace(
                        edit.span().start() - whole.start(), edit.span().end() - whole.start(), edit.text()));
        return text.toString();
    }

    /** In parentheses, if it has an operator outside its brackets. */
    private static String operand(String expression) {
        String outside = expression;
        for (String before = ""; !before.equals(outside); ) {
            before = outside;
            outside = outside.replaceAll("[(\\[][^()\\[\\]]*[)\\]]", "");
        }
        return outside.matches("[\\p{L}\\w.]*") ? expression : "(" + expression + ")";
    }

    private static Span span(List<Token> tokens) {
        return tokens.getFirst().span().to(tokens.getLast().span());
    }
}
