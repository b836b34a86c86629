package org.mg.dsl.ui.feeds;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.mg.dsl.ui.ImageCanvas;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.server.Answers;
import org.mg.dsl.ui.server.MgServer;
import org.mg.dsl.ui.server.ServerException;

/** One picture of the Pictures view, over its buttons. */
final class Figure {
    private static final int EXPORTED_WIDTH = 720;
    private static final int EXPORTED_HEIGHT = 440;

    private final Composite root;
    private final ImageCanvas canvas;
    private final Button logScale;
    private Runnable export = () -> {};

    Figure(Composite parent, Runnable onScaleChanged) {
        root = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(2).spacing(0, 2).applyTo(root);
        canvas = new ImageCanvas(root, SWT.DEFAULT);
        logScale = WidgetFactory.button(SWT.CHECK)
                .text("Log scale")
                .layoutData(GridDataFactory.swtDefaults()
                        .indent(6, 0)
                        .grab(true, false)
                        .create())
                .onSelect(event -> onScaleChanged.run())
                .create(root);
        WidgetFactory.button(SWT.PUSH)
                .text("Export...")
                .onSelect(event -> export.run())
                .create(root);
    }

    boolean isLogarithmic() {
        return logScale.getSelection();
    }

    void show(Feed feed, MgServer.Picture picture, Point size) {
        canvas.show(picture.image());
        canvas.control().setToolTipText(Ui.withoutMnemonics(picture.title()));
        GridDataFactory.swtDefaults().span(2, 1).hint(size).applyTo(canvas.control());
        logScale.setVisible(picture.hasAxes());
        export = () -> export(feed, picture);
    }

    void dispose() {
        root.dispose();
    }

    private void export(Feed feed, MgServer.Picture picture) {
        String name = picture.title().replaceAll("[^\\p{L}\\p{N}]+", "-").replaceAll("^-|-$", "");
        Path suggested = feed.source().resolveSibling((name.isEmpty() ? "picture" : name) + ".svg");
        Ui.chooseFileToSave(root.getShell(), suggested, "*.svg;*.png").ifPresent(target -> {
            var wanted = new MgServer.PicturesParams(
                    feed.folder().toString(),
                    EXPORTED_WIDTH,
                    EXPORTED_HEIGHT,
                    false,
                    isLogarithmic() ? List.of(picture.number()) : List.of(),
                    target.toString().toLowerCase(Locale.ROOT).endsWith(".png") ? Double.valueOf(2) : null);
            Answers.whenDone(
                    OpenDocuments.get()
                            .server()
                            .ask(server -> server.pictures(wanted))
                            .thenAccept(drawn -> write(drawn, picture.number(), target)),
                    (nothing, failure) -> {
                        if (failure != null) {
                            Ui.showError("Cannot Export the Picture", ServerException.describe(failure));
                        }
                    });
        });
    }

    private static void write(MgServer.Pictures drawn, int number, Path target) {
        MgServer.Picture picture = drawn.pictures().stream()
                .filter(candidate -> candidate.number() == number)
                .findAny()
                .orElseThrow(() -> new IllegalStateException("It is gone, since the program has been run again."));
        try {
            Files.write(target, Base64.getDecoder().decode(picture.image()));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + target + ".", e);
        }
    }
}
