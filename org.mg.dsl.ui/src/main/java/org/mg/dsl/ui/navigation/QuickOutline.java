package org.mg.dsl.ui.navigation;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.ui.texteditor.ITextEditor;
import org.mg.dsl.ui.documents.Editors;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.Query;
import org.mg.dsl.ui.documents.SourceCommand;
import org.mg.dsl.ui.outline.SymbolLabels;

/** Ctrl+O: goes to a declaration in this file. */
public final class QuickOutline extends SourceCommand {
    private final Query query = Query.reporting();

    @Override
    protected void run(ITextEditor editor, MgDocument document) {
        query.ask(
                document,
                (server, text) -> server.getTextDocumentService().documentSymbol(new DocumentSymbolParams(text.id())),
                (lines, found) -> {
                    List<SymbolPicker.Symbol> all = found.stream()
                            .flatMap(symbol -> flattened(symbol.getRight(), "", document.path()))
                            .toList();
                    new SymbolPicker(
                                    editor.getSite().getShell(),
                                    "Declarations in " + editor.getTitle(),
                                    pattern -> CompletableFuture.completedFuture(matching(all, pattern)))
                            .open();
                });
    }

    private static List<SymbolPicker.Symbol> matching(List<SymbolPicker.Symbol> all, String pattern) {
        String part = pattern.toLowerCase(Locale.ROOT);
        return all.stream()
                .filter(symbol -> symbol.name().toLowerCase(Locale.ROOT).contains(part))
                .toList();
    }

    private static Stream<SymbolPicker.Symbol> flattened(DocumentSymbol symbol, String owner, Path file) {
        var row = new SymbolPicker.Symbol(
                symbol.getName(),
                SymbolLabels.detailOf(symbol) + owner,
                SymbolLabels.iconOf(symbol.getKind()),
                () -> Editors.reveal(file, symbol.getSelectionRange()));
        return Stream.concat(
                Stream.of(row),
                Stream.ofNullable(symbol.getChildren())
                        .flatMap(List::stream)
                        .flatMap(child -> flattened(child, "  in " + symbol.getName(), file)));
    }
}
