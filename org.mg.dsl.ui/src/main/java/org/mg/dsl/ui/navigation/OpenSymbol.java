package org.mg.dsl.ui.navigation;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.eclipse.ui.handlers.HandlerUtil;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.documents.Editors;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.documents.WorkspaceFiles;
import org.mg.dsl.ui.outline.SymbolLabels;

/** Ctrl+Shift+T: goes to a top-level declaration in any open project. */
public final class OpenSymbol extends AbstractHandler {
    @Override
    public @Nullable Object execute(ExecutionEvent event) {
        new SymbolPicker(HandlerUtil.getActiveShell(event), "Declarations in all open projects", OpenSymbol::search)
                .open();
        return null;
    }

    private static CompletableFuture<List<SymbolPicker.Symbol>> search(String pattern) {
        return OpenDocuments.get()
                .server()
                .ask(server -> server.getWorkspaceService().symbol(new WorkspaceSymbolParams(pattern)))
                .thenApply(found ->
                        found.<List<? extends WorkspaceSymbol>>map(none -> List.of(), symbols -> symbols).stream()
                                .map(OpenSymbol::row)
                                .toList());
    }

    private static SymbolPicker.Symbol row(WorkspaceSymbol symbol) {
        Location place = symbol.getLocation().getLeft();
        Path file = WorkspaceFiles.path(place.getUri()).orElseThrow();
        return new SymbolPicker.Symbol(
                symbol.getName(),
                "  "
                        + WorkspaceFiles.inWorkspace(file)
                                .map(member ->
                                        member.getFullPath().makeRelative().toString())
                                .orElse(file.toString()),
                SymbolLabels.iconOf(symbol.getKind()),
                () -> Editors.reveal(file, place.getRange()));
    }
}
