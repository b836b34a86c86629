package org.mg.dsl.ui.editor;

import java.util.Map;
import java.util.Optional;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.commands.ExecutionException;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.ui.IPartListener2;
import org.eclipse.ui.IPartService;
import org.eclipse.ui.IWorkbenchPartReference;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.commands.ICommandService;
import org.eclipse.ui.commands.IElementUpdater;
import org.eclipse.ui.handlers.HandlerUtil;
import org.eclipse.ui.menus.UIElement;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.documents.DocumentAnalysis;
import org.mg.dsl.ui.documents.DocumentObserver;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.feeds.Feed;
import org.mg.dsl.ui.feeds.Feeds;
import org.mg.dsl.ui.server.MgServer;

/**
 * The toggle for live values, which is off at each start. While it is on, the server runs the source that was last
 * active, and gives its values as inlay hints.
 */
public final class LiveValues extends AbstractHandler implements IElementUpdater, IPartListener2, DocumentObserver {
    private @Nullable IPartService parts;
    private Optional<Feed> followed = Optional.empty();

    @Override
    public @Nullable Object execute(ExecutionEvent event) throws ExecutionException {
        IWorkbenchWindow window = HandlerUtil.getActiveWorkbenchWindowChecked(event);
        if (parts == null) {
            parts = window.getPartService();
            parts.addPartListener(this);
            OpenDocuments.get().addObserver(this);
            OpenDocuments.get().find(HandlerUtil.getActiveEditor(event)).ifPresent(this::follow);
        } else {
            parts.removePartListener(this);
            parts = null;
            OpenDocuments.get().removeObserver(this);
            followed = Optional.empty();
            tellServer();
        }
        window.getService(ICommandService.class)
                .refreshElements(event.getCommand().getId(), null);
        return null;
    }

    @Override
    @SuppressWarnings("rawtypes") // The interface demands it.
    public void updateElement(UIElement element, Map parameters) {
        element.setChecked(parts != null);
    }

    /** A file from outside the workspace is run only if the user turns the toggle on in it. */
    @Override
    public void partActivated(IWorkbenchPartReference part) {
        OpenDocuments.get()
                .find(part.getPart(false))
                .filter(document -> document.file().isPresent())
                .filter(document -> !followed.map(Feed::source).equals(Optional.of(document.path())))
                .ifPresent(this::follow);
    }

    /** The server may be a new one. */
    @Override
    public void analysed(MgDocument document, DocumentAnalysis analysis) {
        tellServer();
    }

    private void follow(MgDocument document) {
        try {
            followed = Optional.of(Feeds.get().emptied(document.path(), Feed.Use.LIVE));
            tellServer();
        } catch (CoreException e) {
            Ui.showError("Live Values", e.getStatus().getMessage());
        }
    }

    private void tellServer() {
        MgServer.LiveParams wanted = followed.map(feed -> new MgServer.LiveParams(
                        new TextDocumentIdentifier(feed.source().toUri().toString()),
                        feed.folder().toString()))
                .orElse(MgServer.LiveParams.OFF);
        OpenDocuments.get().server().tell(connection -> connection.sendLive(wanted));
    }
}
