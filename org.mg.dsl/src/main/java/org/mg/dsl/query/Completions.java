package org.mg.dsl.query;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.mg.dsl.check.builtins.Products;
import org.mg.dsl.parser.Tokenizer;
import org.mg.dsl.program.Descriptions;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Binary;
import org.mg.dsl.syntax.DocComments;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Token;
import org.mg.dsl.util.Each;

/** What could stand at the cursor, the most likely first. */
public final class Completions {
    private static final int MAX_VALUES = 500;
    private static final int MAX_DETAIL = 80;
    private static final Pattern REST_OF_CALLEE = Pattern.compile("(?U)\\w*\\(");

    /**
     * What can be typed at a place.
     *
     * @param isComplete whether it has all that could stand there, so that the editor need not ask again as the user types */
    public record Offer(List<Completion> items, boolean isComplete) {
        Offer(List<Completion> items) {
            this(items, true);
        }
    }

    private final Draft draft;
    private final Span word;

    private Completions(Draft draft) {
        this.draft = draft;
        this.word = draft.word();
    }

    public static Offer at(Analysis analysis, int offset) {
        Optional<Token> token = Span.startingIn(
                        analysis.tokensNear(offset), Token::span, new Span(analysis.file(), 0, offset))
                .reversed()
                .stream()
                .findFirst()
                .filter(last -> last.span().end() >= offset);
        String text = token.map(Token::text).orElse("");
        if (text.startsWith("\"")) {
            return StringCompletions.at(Draft.at(analysis, token.orElseThrow().span()), offset);
        } else if (token.filter(last -> isLiteralAt(last, offset)).isPresent()) {
            return new Offer(List.of());
        }
        int start = Tokenizer.isName("_" + text)
                ? token.map(last -> last.span().start()).orElse(offset)
                : offset;
        return new Completions(Draft.at(analysis, new Span(analysis.file(), start, offset))).list();
    }

    private static boolean isLiteralAt(Token token, int offset) {
        return switch (token.kind()) {
            case COMMENT, NUMBER -> true;
            case STRING -> !token.opensHole() || offset < token.span().end();
            case INVALID -> token.text().matches("(f\"|[:}]).*");
            default -> false;
        };
    }

    private Offer list() {
        List<Token> before = draft.before();
        if (before.isEmpty()) {
            return keywords(Keywords.at(draft.analysis(), word.start()));
        }
        Token last = before.getLast();
        List<Token> open = Brackets.open(before);
        if (draft.isInHeader() || draft.startsWith("type")) {
            return Each.any(open, bracket -> bracket.is("[")) ? new Offer(sizes()) : types(open);
        } else if (draft.startsWith("for") && open.isEmpty()) {
            return keywords(last.is("in") ? List.of("range") : before.size() == 2 ? List.of("in") : List.of());
        } else if (draft.startsWith("precision")) {
            return keywords(before.size() == 1 ? Each.map(List.of(ElementType.values()), String::valueOf) : List.of());
        } else if (last.closesBlock() || last.is("else")) {
            return keywords(List.of(last.closesBlock() ? "else" : "if"));
        } else if (Each.any(List.of("import", "param", "test", "break", "continue"), draft::startsWith)) {
            return new Offer(List.of());
        } else if (last.is(".")) {
            return new Offer(FieldCompletions.afterDot(draft));
        } else if (last.endsOperand()) {
            return keywords(word.length() > 0 ? List.of("and", "or") : List.of());
        }
        Analysis ended = draft.cut(Draft.PLACEHOLDER);
        return operands(ended.visibleAt(word.start()), last.is("@") ? leftOperand(ended) : Optional.empty());
    }

    private Offer types(List<Token> open) {
        Token last = draft.before().getLast();
        boolean startsResult = draft.has("->") && open.isEmpty() && !last.endsOperand();
        if (!last.is(":") && !last.is("=") && !startsResult) {
            return new Offer(List.of());
        }
        List<Completion> named = Each.map(
                draft.analysis()
                        .visibleAt(draft.before().getFirst().span().start())
                        .types(),
                type -> new Completion(
                        Completion.Kind.TYPE,
                        new Edit(word, type.span().text()),
                        type.definition().excerpt(MAX_DETAIL),
                        DocComments.above(type.span())));
        return new Offer(Each.concat(keywords(List.of("tensor")).items, named));
    }

    private Optional<Shape> leftOperand(Analysis ended) {
        return ended.statementsAt(word.start()).stream()
                .flatMap(statement -> Each.only(Expr.Chain.class, Nodes.expressions(statement)))
                .flatMap(chain -> Binary.all(chain).stream())
                .filter(product -> product.right().start() == word.start())
                .findFirst()
                .flatMap(product -> ended.shape(product.left()));
    }

    private List<Completion> sizes() {
        return draft.cut(Draft.PLACEHOLDER)
                .visibleAt(word.start())
                .values(_ -> false, 0)
                .filter(name -> name.declaration().isPresent())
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
                        function.text(),
                        Optional.of(function.requiredNames()).filter(_ -> !isCalledAlready())));
        return new Offer(
                Each.concat(Stream.concat(values, functions).toList(), keywords(List.of("not")).items), isComplete);
    }

    private boolean isCalledAlready() {
        String text = word.file().text();
        return REST_OF_CALLEE.matcher(text).region(word.end(), text.length()).lookingAt();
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
                Descriptions.brief(name.values()),
                name.declaration().map(Fact::span).map(DocComments::ofValue).orElse(""));
    }

    private Offer keywords(List<String> words) {
        return new Offer(
                Each.map(words, keyword -> new Completion(Completion.Kind.KEYWORD, new Edit(word, keyword), "", "")));
    }
}
