package org.mg.dsl.ui.views;

import java.util.List;
import java.util.Optional;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.ISharedImages;
import org.eclipse.ui.PlatformUI;
import org.mg.dsl.ui.Icon;
import org.mg.dsl.ui.documents.DocumentAnalysis;
import org.mg.dsl.ui.documents.DocumentObserver;
import org.mg.dsl.ui.documents.Editors;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.documents.Query;

/** The contents of a compiler view: a status line, and the code for the source that is being edited. */
final class CompilerPane implements DocumentObserver {
    private static final int TYPING_PAUSE_MILLIS = 250;

    private final CompilerView view;
    private final StatusLabel status;
    private final CodeViewer listing;
    private final EditorFollower follower;
    private final Query query = new Query(failure -> markStale(failure, true));
    private final Runnable compile = this::compile;

    /** The source whose code is on show. */
    private Optional<MgDocument> shown = Optional.empty();
    /** Empty while the code is stale, since its links then point into an older version of the source. */
    private SourceMap map = SourceMap.EMPTY;

    CompilerPane(CompilerView view, StatusLabel status, CodeViewer listing) {
        this.view = view;
        this.status = status;
        this.listing = listing;
        follower = new EditorFollower(view, this::refresh, this::followCaret);
        listing.onCaretMovedByUser(this::selectSource);
    }

    void start() {
        OpenDocuments.get().addObserver(this);
        follower.start();
        refresh();
    }

    void stop() {
        OpenDocuments.get().removeObserver(this);
        follower.stop();
        cancel();
    }

    @Override
    public void edited(MgDocument document) {
        if (follower.document().equals(Optional.of(document))) {
            refresh();
        }
    }

    @Override
    public void analysed(MgDocument document, DocumentAnalysis analysis) {
        // An import may have changed, or the server restarted.
        edited(document);
    }

    /** Hidden views compile nothing; they catch up when they are shown. */
    void refresh() {
        cancel();
        if (!shown.equals(follower.document())) {
            shown = follower.document();
            listing.show("", view.stage().lexicon());
        }
        if (shown.isEmpty()) {
            unlink();
            status.show(null, "Open a Mountain Goat file to see its code here.", false);
            return;
        }
        markStale("compiling", false);
        if (view.getSite().getPage().isPartVisible(view)) {
            Display.getCurrent().timerExec(TYPING_PAUSE_MILLIS, compile);
        }
    }

    private void compile() {
        ViewStage stage = view.stage();
        shown.ifPresent(document -> query.ask(document, stage.request(view.isOptimised()), (source, code) -> {
            listing.show(code.text(), stage.lexicon());
            map = SourceMap.of(code.links(), source);
            status.show(Icon.FILE.image(), document.path().getFileName().toString(), false);
            followCaret();
        }));
    }

    private void cancel() {
        Display.getCurrent().timerExec(-1, compile);
        query.cancel();
    }

    private void markStale(String reason, boolean isError) {
        unlink();
        Image warning = PlatformUI.getWorkbench().getSharedImages().getImage(ISharedImages.IMG_OBJS_WARN_TSK);
        status.show(warning, (listing.widget().getCharCount() > 0 ? "Stale: " : "No code yet: ") + reason, isError);
    }

    private void unlink() {
        map = SourceMap.EMPTY;
        listing.highlight(List.of());
    }

    private void followCaret() {
        follower.editor().map(Editors::selectionOf).map(map::from).ifPresent(listing::highlight);
        if (!listing.widget().isFocusControl()) {
            listing.revealHighlight();
        }
    }

    private void selectSource(int viewLine) {
        follower.editor()
                .ifPresent(editor -> map.to(viewLine).ifPresent(link -> {
                    view.getSite().getPage().bringToTop(editor);
                    editor.selectAndReveal(link.start(), link.sourceLength());
                    followCaret();
                }));
    }
}
