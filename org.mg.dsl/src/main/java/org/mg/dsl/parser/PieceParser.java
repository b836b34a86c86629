package org.mg.dsl.parser;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Relocation;
import org.mg.dsl.syntax.SyntaxTree;
import org.mg.dsl.util.DeepStack;
import org.mg.dsl.util.Each;

/**
 * Parses a long file in pieces, side by side, cut where {@link Reparser} would cut. Xtext's model of a piece is many
 * times the size of its text, and is then garbage before the collector has to copy it.
 */
public record PieceParser(Function<SourceFile, SyntaxTree> parser, int pieceLength) {
    private static final Pattern BOUNDARY = Pattern.compile("(?<=[\r\n])(let|def|print)[ \t]");

    /** Each reserves a {@link DeepStack}. */
    private static final int MAX_THREADS = 8;

    public SyntaxTree parse(SourceFile file) {
        List<Span> pieces = pieces(file);
        if (pieces.size() == 1) {
            return parser.apply(file);
        }
        int count = Math.min(Runtime.getRuntime().availableProcessors(), MAX_THREADS);
        try (ExecutorService threads = Executors.newFixedThreadPool(count, DeepStack::newThread)) {
            List<CompletableFuture<SyntaxTree>> parsing =
                    Each.map(pieces, piece -> CompletableFuture.supplyAsync(() -> parse(piece), threads));
            List<SyntaxTree> trees = Each.map(parsing, DeepStack::await);
            return trees.stream().allMatch(SyntaxTree::isBalanced)
                    ? new SyntaxTree(
                            file,
                            trees.stream()
                                    .flatMap(tree -> tree.statements().stream())
                                    .toList(),
                            trees.stream()
                                    .flatMap(tree -> tree.errors().stream())
                                    .toList(),
                            true)
                    : parser.apply(file);
        }
    }

    private SyntaxTree parse(Span piece) {
        SyntaxTree tree = parser.apply(piece.file().withText(piece.text()));
        Relocation home = new Relocation(piece.file(), piece.start());
        return new SyntaxTree(
                piece.file(), home.statements(tree.statements()), home.diagnostics(tree.errors()), tree.isBalanced());
    }

    private List<Span> pieces(SourceFile file) {
        List<Span> pieces = new ArrayList<>();
        Matcher boundary = BOUNDARY.matcher(file.text());
        int start = 0;
        while (start + pieceLength < file.text().length() && boundary.find(start + pieceLength)) {
            pieces.add(new Span(file, start, boundary.start()));
            start = boundary.start();
        }
        pieces.add(new Span(file, start, file.text().length()));
        return pieces;
    }
}
