package org.mg.dsl.query;

import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.mg.dsl.check.builtins.Products;
import org.mg.dsl.parser.Tokenizer;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Binary;
import org.mg.dsl.syntax.DocComments;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Token;
import org.mg.dsl.util.Each;

/**
 * What could stand at the cursor, the most likely first. A statement that is being typed seldom parses, so it is ended
 * at the cursor, and the checker is asked about that text.
 */
public final class Completions {
    private static final String PLACEHOLDER = "_cursor_";
    private static final List<String> ANYWHERE = List.of("let", "for");
    private static final List<String> IN_DEF = List.of("return");
    private static final List<String> AT_TOP_LEVEL = List.of("print", "def", "import", "save");

    private static final int MAX_VALUES = 500;

    /**
     * What can be typed at a place.
     *
     * @param isComplete whether it has all that could stand there, so that the editor need not ask again as the user types */
    public record Offer(List<Completion> items, boolean isComplete) {
        Offer(List<Completion> items) {
            this(items, true);
        }
    }

    private final Analysis analysis;
    private final Span word;
    private final List<Token> before;

    private Completions(Analysis analysis, Span word) {
        this.analysis = analysis;
        this.word = word;
        this.before = Brackets.statementBefore(analysis, word.start());
    }

    public static Offer at(Analysis analysis, int offset) {
        Optional<Token> token = Span.startingIn(
                        analysis.tokensNear(offset), Token::span, new Span(analysis.file(), 0, offset))
                .reversed()
                .stream()
                .findFirst()
                .filter(last -> last.span().end() >= offset);
        String text = token.map(Token::text).orElse("");
        if (text.startsWith("\"")
                || text.startsWith("#")
                || token.filter(last -> last.kind() == Token.Kind.NUMBER).isPresent()) {
            Span span = token.orElseThrow().span();
            return new Offer(
                    text.startsWith("\"")
                            ? PathCompletions.at(new Completions(analysis, span).before, span, offset)
                            : List.of());
        }
        int start = Tokenizer.isName("_" + text)
                ? token.map(last -> last.span().start()).orElse(offset)
                : offset;
        return new Completions(analysis, new Span(analysis.file(), start, offset)).list();
    }

    private Offer list() {
        if (before.isEmpty()) {
            return keywords(Each.concat(ANYWHERE, analysis.defAt(word.start()).isPresent() ? IN_DEF : AT_TOP_LEVEL));
        }
        Token first = before.getFirst();
        Token last = before.getLast();
        List<Token> open = Brackets.open(before);
        boolean inHeader =
                (first.is("let") || first.is("def")) && before.stream().noneMatch(token -> token.is("="));
        boolean inType = inHeader && open.stream().anyMatch(bracket -> bracket.is("["));
        if (inHeader && !inType) {
            boolean inResults = before.stream().anyMatch(token -> token.is("->"));
            return keywords(last.is(":") || (inResults && !last.closes()) ? List.of("tensor") : List.of());
        }
        if (first.is("for") && open.isEmpty()) {
            return keywords(last.is("in") ? List.of("range") : before.size() == 2 ? List.of("in") : List.of());
        }
        if (last.endsOperand() || first.is("import")) {
            return new Offer(List.of());
        }
        Analysis ended = analysis.with(List.of(ending(open, inHeader)));
        Visible visible = ended.visibleAt(word.start());
        return inType
                ? new Offer(sizes(visible))
                : operands(visible, last.is("@") ? leftOperand(ended) : Optional.empty());
    }

    private Edit ending(List<Token> open, boolean inHeader) {
        SourceFile file = analysis.file();
        List<Token> statement = analysis.statementTokens(word.start());
        int end = Math.max(
                word.end(), statement.isEmpty() ? 0 : statement.getLast().span().end());
        String closers = open.reversed().stream()
                .map(bracket -> bracket.is("(") ? ")" : "]")
                .collect(joining());
        boolean hasBlock = file.text()
                .substring(end, file.lineEnd(file.lineOf(end)))
                .strip()
                .startsWith("{");
        int openBlocks = analysis.isBalanced()
                ? 0
                : analysis.tokens().stream()
                        .mapToInt(token -> token.opensBlock() ? 1 : token.closesBlock() ? -1 : 0)
                        .sum();
        String braces = hasBlock ? "" : "\n}".repeat(Math.max(0, openBlocks));
        return new Edit(
                new Span(file, word.start(), end),
                PLACEHOLDER + closers + (inHeader && !hasBlock ? " = 0" : "") + braces);
    }

    private Optional<Shape> leftOperand(Analysis ended) {
        return ended.statementsAt(word.start()).stream()
                .flatMap(statement -> Each.only(Expr.Chain.class, Nodes.expressions(statement)))
                .flatMap(chain -> Binary.all(chain).stream())
                .filter(product -> product.right().start() == word.start())
                .findFirst()
                .flatMap(product -> ended.shape(product.left()));
    }

    private List<Completion> sizes(Visible visible) {
        return visible.values(_ -> false, 0)
                .filter(name -> name.values().stream()
                        .allMatch(value ->
                                value instanceof Value.Size || (value instanceof Value.Num number && number.isWhole())))
                .map(this::value)
                .toList();
    }

    private Offer operands(Visible visible, Optional<Shape> left) {
        String typed = word.text();
        // Of very many values, only the nearest that match are offered.
        boolean isComplete = visible.hasFewerAbove(MAX_VALUES);
        List<Visible.Name> names = visible.values(name -> isComplete || Fuzzy.matches(typed, name), MAX_VALUES)
                .toList();
        Stream<Completion> values = Stream.of(true, false)
                .flatMap(fits ->
                        names.stream().filter(name -> fits == (left.isPresent() && fitsAfter(left.get(), name))))
                .filter(name -> isComplete || Fuzzy.matches(typed, name.text()))
                .limit(isComplete ? Long.MAX_VALUE : MAX_VALUES)
                .map(this::value);
        Set<String> seen = new HashSet<>();
        Stream<Completion> functions = visible.functions().stream()
                .filter(function -> seen.add(function.name()))
                .map(function -> new Completion(
                        Completion.Kind.FUNCTION,
                        new Edit(word, function.name()),
                        function.signature(),
                        function.text()));
        return new Offer(Stream.concat(values, functions).toList(), isComplete);
    }

    private static boolean fitsAfter(Shape left, Visible.Name name) {
        return name.values().stream()
                .anyMatch(value -> value instanceof Value.Tensor(Variable right) && Products.fit(left, right.shape()));
    }

    private Completion value(Visible.Name name) {
        boolean isDimension = name.declaration()
                .filter(at -> at.role() == Fact.Role.DIMENSION)
                .isPresent();
        return new Completion(
                isDimension ? Completion.Kind.DIMENSION : Completion.Kind.VALUE,
                new Edit(word, name.text()),
                Value.describe(name.values()),
                name.declaration().map(Fact::span).map(DocComments::ofValue).orElse(""));
    }

    private Offer keywords(List<String> words) {
        return new Offer(
                Each.map(words, keyword -> new Completion(Completion.Kind.KEYWORD, new Edit(word, keyword), "", "")));
    }
}
