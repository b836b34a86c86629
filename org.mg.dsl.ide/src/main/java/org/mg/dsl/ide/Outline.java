package org.mg.dsl.ide;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.FoldingRangeKind;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.program.Descriptions;
import org.mg.dsl.program.Fact;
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
    private static final int MAX_QUOTED = 40;

    List<DocumentSymbol> symbols() {
        return symbols(analysis.tree().statements());
    }

    /** For a client that takes no tree. */
    List<SymbolInformation> flatSymbols(String uri) {
        return flattened(symbols(), uri, null).toList();
    }

    @SuppressWarnings("deprecation")
    private static Stream<SymbolInformation> flattened(
            List<DocumentSymbol> symbols, String uri, @Nullable String container) {
        return symbols.stream()
                .flatMap(symbol -> Stream.concat(
                        Stream.of(new SymbolInformation(
                                symbol.getName(), symbol.getKind(), new Location(uri, symbol.getRange()), container)),
                        flattened(symbol.getChildren(), uri, symbol.getName())));
    }

    private List<DocumentSymbol> symbols(List<Stmt> block) {
        return block.stream().flatMap(this::symbols).toList();
    }

    private Stream<DocumentSymbol> symbols(Stmt statement) {
        return switch (statement) {
            case Stmt.For loop ->
                block("for " + loop.counter().text(), loop, loop.counter().span());
            case Stmt.While loop ->
                block(
                        "while " + excerpt(loop.condition()),
                        loop,
                        loop.condition().span());
            case Stmt.If choice -> {
                Expr condition = choice.branches().getFirst().condition();
                yield block("if " + excerpt(condition), choice, condition.span())
                        .filter(symbol -> !symbol.getChildren().isEmpty());
            }
            case Stmt.Test test ->
                block("test " + test.name().span().text(), test, test.name().span());
            default ->
                names(statement)
                        .map(name -> symbol(
                                name.text(),
                                kind(statement),
                                statement.span(),
                                name.span(),
                                detail(statement, name),
                                statement instanceof Stmt.TypeDef named
                                        ? named.type().map(Outline::fields).orElse(List.of())
                                        : symbols(Nodes.body(statement))));
        };
    }

    private static String excerpt(Expr condition) {
        return condition instanceof Expr.Missing ? "..." : condition.span().excerpt(MAX_QUOTED);
    }

    private String detail(Stmt statement, Expr.Name name) {
        return switch (statement) {
            case Stmt.TypeDef named -> named.type().map(Outline::detail).orElse("");
            case Stmt.Param param -> "default " + excerpt(param.value());
            default ->
                analysis.facts(Fact.Function.class, name.span()).stream()
                        .map(function ->
                                function.doc().signature().substring(name.text().length()))
                        .findFirst()
                        .orElseGet(() -> Descriptions.brief(analysis.values(name.span())));
        };
    }

    private static String detail(Stmt.Type type) {
        return type instanceof Stmt.RecordType ? "" : type.span().excerpt(MAX_QUOTED);
    }

    private static List<DocumentSymbol> fields(Stmt.Type type) {
        return type instanceof Stmt.RecordType record
                ? Each.map(
                        record.fields(),
                        field -> symbol(
                                field.name().span().text(),
                                SymbolKind.Field,
                                field.name().span().to(field.type().span()),
                                field.name().span(),
                                detail(field.type()),
                                fields(field.type())))
                : List.of();
    }

    private Stream<DocumentSymbol> block(String title, Stmt statement, Span name) {
        SymbolKind kind = statement instanceof Stmt.Test ? SymbolKind.Method : SymbolKind.Namespace;
        return Stream.of(symbol(title, kind, statement.span(), name, "", symbols(Nodes.body(statement))));
    }

    private static DocumentSymbol symbol(
            String title, SymbolKind kind, Span whole, Span name, String detail, List<DocumentSymbol> children) {
        return new DocumentSymbol(title, kind, Positions.range(whole), Positions.range(name), detail, children);
    }

    private static Stream<Expr.Name> names(Stmt statement) {
        return switch (statement) {
            case Stmt.Def def -> Stream.of(def.name());
            case Stmt.BrokenDef def -> Stream.of(def.name());
            case Stmt.TypeDef named -> Stream.of(named.name());
            case Stmt.Param param -> Stream.of(param.name());
            case Stmt.Let let -> let.bindings().stream().map(Stmt.Binding::name);
            default -> Stream.empty();
        };
    }

    private static SymbolKind kind(Stmt statement) {
        return switch (statement) {
            case Stmt.Let _ -> SymbolKind.Variable;
            case Stmt.Param _ -> SymbolKind.Constant;
            case Stmt.TypeDef _ -> SymbolKind.Struct;
            default -> SymbolKind.Function;
        };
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

    static List<WorkspaceSymbol> tests(List<SourceFile> files, Locations locations) {
        return Each.only(
                        Stmt.Test.class,
                        files.stream()
                                .filter(file -> file.text().contains("test")
                                        && !locations.shipped().include(file))
                                .flatMap(file -> FrontEnd.get().parse(file).statements().stream()))
                .map(test -> new WorkspaceSymbol(
                        test.name().value(), SymbolKind.Method, Either.forLeft(locations.of(test.span()))))
                .toList();
    }

    /** Blocks up to their closing brace, other statements of several lines, and runs of comments or of imports. */
    List<FoldingRange> folds() {
        SourceFile file = analysis.file();
        Stream<FoldingRange> statements = Nodes.all(analysis.tree().statements())
                .flatMap(this::foldable)
                .map(span -> {
                    int last = file.lineOf(span.end());
                    boolean closes = file.line(last).strip().matches("[\\]}),]+|}\\s*else\\b.*");
                    return new FoldingRange(span.line() - 1, closes ? last - 1 : last);
                });
        Stream<Span> comments = analysis.tokens().stream()
                .filter(token -> token.kind() == Token.Kind.COMMENT)
                .map(Token::span)
                .filter(span -> file.line(span.line() - 1).strip().startsWith("#"));
        Stream<Span> imports = Each.only(Stmt.Import.class, analysis.tree().statements().stream())
                .map(Stmt::span);
        Set<Integer> starts = new HashSet<>();
        return Streams.concat(
                        statements, runs(comments, FoldingRangeKind.Comment), runs(imports, FoldingRangeKind.Imports))
                .filter(fold -> fold.getEndLine() > fold.getStartLine())
                .filter(fold -> starts.add(fold.getStartLine()))
                .toList();
    }

    /** Each branch of an if folds by itself, and so does a record that starts on a later line of its statement. */
    private Stream<Span> foldable(Stmt statement) {
        Span whole = statement.span();
        if (statement instanceof Stmt.If) {
            return Nodes.blocks(statement).stream().map(Stmt.Block::span);
        } else if (analysis.file().lineOf(whole.end()) < whole.line()) {
            return Stream.empty();
        }
        return Streams.concat(
                Stream.of(whole),
                Each.only(Expr.RecordLiteral.class, Nodes.expressions(statement))
                        .map(Expr::span),
                Each.only(Stmt.RecordType.class, Nodes.types(statement).flatMap(Stmt.Type::parts))
                        .map(Stmt.Type::span));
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
