package org.mg.dsl.fix;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.GluedName;
import org.mg.dsl.syntax.Token;
import org.mg.dsl.util.Each;

/** For dimensions that are not separated as the language wants. */
record TypeFixes(Site site) {
    /** Corrects every type of the statement, which is allowed only one syntax error. */
    Stream<Fix> separators() {
        List<Edit> edits = types().stream()
                .filter(type -> IntStream.range(0, type.size()).anyMatch(i -> isBadSeparator(type, i)))
                .map(type -> respell(type, ""))
                .toList();
        return edits.stream()
                .filter(edit -> edit.span().touches(site.span()))
                .limit(1)
                .map(edit -> new Fix(title(edit), edits, Fix.Kind.SPELLING));
    }

    /** A name such as {@code ctx2} may be meant as it stands, so only the likes of {@code tensor[nx3]} are safe. */
    Stream<Fix> gluedNames() {
        List<List<Token>> types = types();
        boolean isAtFault = site.diagnostic().problem() != Problem.DECLARED_SHAPE;
        return types.stream()
                .flatMap(type -> type.stream()
                        .filter(name -> name.kind() == Token.Kind.NAME
                                && GluedName.of(name.text()).isPresent())
                        .filter(name -> !isAtFault || name.span().equals(site.span()))
                        .map(name -> new Fix(
                                title(respell(type, name.text())),
                                types.stream()
                                        .filter(other -> Each.any(
                                                other, token -> token.text().equals(name.text())))
                                        .map(other -> respell(other, name.text()))
                                        .toList(),
                                isAtFault && type.size() == 1 && name.text().matches(".x.*")
                                        ? Fix.Kind.SPELLING
                                        : Fix.Kind.GUESS)));
    }

    /** As they stand between a type's brackets. */
    static String dimensions(List<String> dimensions) {
        return String.join(Each.any(dimensions, dimension -> !dimension.matches("\\d+|\\?")) ? " x " : "x", dimensions);
    }

    private static String title(Edit edit) {
        return "Write tensor[" + edit.text() + "]";
    }

    /** What stands between the brackets of each type. One with a comment in it is left out. */
    private List<List<Token>> types() {
        List<Token> tokens = site.analysis().statementTokens(site.span().start());
        return IntStream.range(0, tokens.size() - 2)
                .filter(i -> tokens.get(i).is("tensor") && tokens.get(i + 1).is("["))
                .mapToObj(i -> tokens.subList(i + 2, tokens.size()).stream()
                        .takeWhile(token -> !token.is("]"))
                        .toList())
                .filter(type -> !type.isEmpty() && !span(type).text().contains("#"))
                .toList();
    }

    private static Span span(List<Token> type) {
        return type.getFirst().span().to(type.getLast().span());
    }

    /** A comma, a multiplication sign, or an {@code x} that has joined the name after it. */
    private static boolean isBadSeparator(List<Token> type, int index) {
        Token token = type.get(index);
        return token.is(",")
                || token.text().equals("\u00D7")
                || (index > 0
                        && type.get(index - 1).endsOperand()
                        && token.kind() == Token.Kind.NAME
                        && token.text().startsWith("x"));
    }

    private static Edit respell(List<Token> type, String nameToSplit) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < type.size(); i++) {
            String word = type.get(i).text();
            if (isBadSeparator(type, i) || type.get(i).kind() == Token.Kind.BY) {
                word = " " + word.substring(1);
            } else if (word.equals(nameToSplit)) {
                word = word.replaceAll("(?<=.)x(?=\\d)|(?<=\\d)x", " ");
            }
            text.append(word);
        }
        return new Edit(
                span(type), dimensions(Splitter.on(' ').omitEmptyStrings().splitToList(text)));
    }
}
