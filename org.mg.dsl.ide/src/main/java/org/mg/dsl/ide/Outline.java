package org.mg.dsl.ide;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.FoldingRangeKind;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.query.Fuzzy;
import org.mg.dsl.query.Project;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.syntax.Token;
import org.mg.dsl.util.Each;

/** A file's structure: its symbols, and what can be folded. */
record Outline(Analysis analysis) {
    private static final int MAX_WORKSPACE_SYMBOLS = 1000;

    List<DocumentSymbol> symbols() {
        return symbols(analysis.tree().statements());
    }

    private List<DocumentSymbol> symbols(List<Stmt> block) {
        return block.stream().flatMap(this::symbols).toList();
    }

    private Stream<DocumentSymbol> symbols(Stmt statement) {
        if (statement instanceof Stmt.For loop) {
            Span counter = loop.counter().span();
            return Stream.of(symbol("for " + counter.text(), SymbolKind.Namespace, loop, counter, ""));
        }
        return names(statement).map(name -> {
            String detail = analysis.facts(Fact.Function.class, name.span()).stream()
                    .map(function ->
                            function.doc().signature().substring(name.text().length()))
                    .findFirst()
                    .orElseGet(() -> Value.describe(analysis.values(name.span())));
            return symbol(name.text(), kind(statement), statement, name.span(), detail);
        });
    }

    private DocumentSymbol symbol(String title, SymbolKind kind, Stmt statement, Span name, String detail) {
        return new DocumentSymbol(
                title,
                kind,
                Positions.range(statement.span()),
                Positions.range(name),
                detail,
                symbols(Nodes.body(statement)));
    }

    private static Stream<Expr.Name> names(Stmt statement) {
        return switch (statement) {
            case Stmt.Def def -> Stream.of(def.name());
            case Stmt.BrokenDef def -> Stream.of(def.name());
            case Stmt.Let let -> let.bindings().stream().map(Stmt.Binding::name);
            default -> Stream.empty();
        };
    }

    private static SymbolKind kind(Stmt statement) {
        return statement instanceof Stmt.Let ? SymbolKind.Variable : SymbolKind.Function;
    }

    /** The top-level names of all files that match. */
    static List<WorkspaceSymbol> search(String query, Project project, Locations locations) {
        return project.files().stream()
                .filter(file -> Fuzzy.matches(query, file.text())
                        && !locations.shipped().include(file))
                .flatMap(file -> FrontEnd.get().parse(file).statements().stream())
                .flatMap(statement -> names(statement)
                        .filter(name -> Fuzzy.matches(query, name.text()))
                        .map(name -> new WorkspaceSymbol(
                                name.text(), kind(statement), Either.forLeft(locations.of(name.span())))))
                .limit(MAX_WORKSPACE_SYMBOLS)
                .toList();
    }

    /** Blocks up to their closing brace, other statements of several lines, and runs of comments or of imports. */
    List<FoldingRange> folds() {
        SourceFile file = analysis.file();
        Stream<FoldingRange> statements = Nodes.all(analysis.tree().statements())
                .map(Stmt::span)
                .map(span -> {
                    int last = file.lineOf(span.end());
                    return new FoldingRange(
                            span.line() - 1, file.line(last).strip().matches("[\\]})]+") ? last - 1 : last);
                });
        Stream<Span> comments = analysis.tokens().stream()
                .filter(token -> token.kind() == Token.Kind.COMMENT)
                .map(Token::span)
                .filter(span -> file.line(span.line() - 1).strip().startsWith("#"));
        Stream<Span> imports = Each.only(Stmt.Import.class, analysis.tree().statements().stream())
                .map(Stmt::span);
        return Streams.concat(
                        statements, runs(comments, FoldingRangeKind.Comment), runs(imports, FoldingRangeKind.Imports))
                .filter(fold -> fold.getEndLine() > fold.getStartLine())
                .distinct()
                .toList();
    }

    private static Stream<FoldingRange> runs(Stream<Span> spans, String kind) {
        List<FoldingRange> runs = new ArrayList<>();
        spans.map(span -> span.line() - 1).forEach(line -> {
            if (runs.isEmpty() || runs.getLast().getEndLine() != line - 1) {
                runs.add(new FoldingRange(line, line));
                runs.getLast().setKind(kind);
            }
            runs.getLast().setEndLine(line);
        });
        return runs.stream();
    }
}
