package org.mg.dsl.ide;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintKind;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.query.InferredType;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** What an editor shows in and between the lines: shapes, and the ways to run or to see the code. */
record Annotations(Analysis analysis) {
    private static final int MAX_GENERIC_HINT = 18;

    List<InlayHint> hints(Span range) {
        return Nodes.all(analysis.statements(range))
                .filter(statement -> statement.span().touches(range))
                .flatMap(statement -> InferredType.of(analysis, statement).stream()
                        .filter(type -> type.place().span().touches(range))
                        .map(type -> hint(
                                type,
                                statement instanceof Stmt.Def def && def.isGeneric()
                                        ? shortest(type.brief())
                                        : type.brief())))
                .toList();
    }

    /** A generic def has a hint for each parameter, so each shows only its first specialisation, and leaves out words such as tensor. */
    private static String shortest(String brief) {
        List<String> alternatives = Splitter.on(" | ").splitToList(brief);
        String first = alternatives.getFirst().replace("tensor[", "[").replaceAll("\\b(number|size|function) ", "");
        return Ascii.truncate(first + (alternatives.size() > 1 ? " | …" : ""), MAX_GENERIC_HINT, "…");
    }

    private static InlayHint hint(InferredType type, String text) {
        InlayHint hint = new InlayHint(Positions.range(type.place().span()).getStart(), Either.forLeft(text.strip()));
        hint.setKind(InlayHintKind.Type);
        if (!text.equals(type.place().text())) {
            hint.setTooltip(type.place().text().strip());
        }
        hint.setPaddingLeft(text.startsWith(" "));
        hint.setTextEdits(Positions.edits(type.insertion().stream().toList()));
        return hint;
    }

    /** The commands are the client's, so that the server never runs a program. */
    List<CodeLens> lenses(String uri) {
        List<Stmt> statements = analysis.tree().statements();
        Stream<CodeLens> topLevel = statements.stream()
                .filter(statement -> !(statement instanceof Stmt.Def
                        || statement instanceof Stmt.BrokenDef
                        || statement instanceof Stmt.TypeDef
                        || statement instanceof Stmt.Test
                        || statement instanceof Stmt.Precision
                        || statement instanceof Stmt.Import))
                .limit(1)
                .flatMap(first -> Stream.concat(Stream.of(lens(first, "Run", "mg.run", uri)), views(first, uri)));
        Stream<CodeLens> defs = Each.only(Stmt.Def.class, statements.stream())
                .filter(def -> !def.isGeneric())
                .flatMap(def -> views(def, uri));
        return Stream.concat(topLevel, defs).toList();
    }

    private static Stream<CodeLens> views(Stmt statement, String uri) {
        int line = statement.span().line() - 1;
        return Stream.of(
                lens(statement, "LLVM IR", "mg.showLlvm", uri, line), lens(statement, "PTX", "mg.showPtx", uri, line));
    }

    private static CodeLens lens(Stmt statement, String title, String command, Object... arguments) {
        Position start = Positions.range(statement.span()).getStart();
        return new CodeLens(new Range(start, start), new Command(title, command, List.of(arguments)), null);
    }
}
