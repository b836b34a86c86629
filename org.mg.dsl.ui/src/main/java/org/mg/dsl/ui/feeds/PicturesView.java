package org.mg.dsl.ui.feeds;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.part.ViewPart;
import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.server.Fetch;
import org.mg.dsl.ui.server.MgServer;

/** The pictures of the latest run, as they come. The server draws them at the view's size. */
@SuppressWarnings("NullAway.Init") // The workbench calls createPartControl first.
public final class PicturesView extends ViewPart implements Feed.Observer {
    public static final String ID = MgPlugin.ID + ".pictures";

    private static final String HINT = "Run a program that has plot, scatter or image.";
    private static final int MILLISECONDS_BETWEEN_FRAMES = 100;
    private static final int NARROWEST_COLUMN = 420;
    private static final int ROOM_FOR_BUTTONS = 44;

    private final Fetch<Drawn> frames = new Fetch<>(this::askForFrame, this::show, this::setContentDescription);
    private final Map<Integer, Figure> figures = new LinkedHashMap<>();
    private ScrolledComposite scroller;
    private Composite sheet;

    private record Drawn(Feed feed, Point size, List<MgServer.Picture> pictures) {}

    @Override
    public void createPartControl(Composite parent) {
        scroller = new ScrolledComposite(parent, SWT.V_SCROLL);
        sheet = new Composite(scroller, SWT.NONE);
        scroller.setContent(sheet);
        scroller.addListener(SWT.Resize, event -> draw());
        setContentDescription(HINT);
        Feeds.get().addObserver(this);
    }

    @Override
    public void written(Feed feed, Path file) {
        if (LatestPictures.feed().equals(Optional.of(feed))) {
            draw();
        }
    }

    private void draw() {
        LatestPictures.feed().ifPresent(feed -> frames.again());
    }

    private CompletableFuture<Drawn> askForFrame() {
        Feed feed = LatestPictures.feed().orElseThrow();
        Point size = pictureSize();
        var wanted = new MgServer.PicturesParams(
                feed.folder().toString(),
                size.x,
                size.y,
                Ui.isDark(sheet),
                logarithmic(),
                scroller.getMonitor().getZoom() / 100.0);
        return OpenDocuments.get()
                .server()
                .ask(server -> server.pictures(wanted))
                .thenApplyAsync(
                        answer -> new Drawn(feed, size, answer.pictures()),
                        CompletableFuture.delayedExecutor(MILLISECONDS_BETWEEN_FRAMES, TimeUnit.MILLISECONDS));
    }

    private List<Integer> logarithmic() {
        return figures.keySet().stream()
                .filter(number -> requireNonNull(figures.get(number)).isLogarithmic())
                .toList();
    }

    private int columns() {
        return Math.max(1, Math.min(figures.size(), scroller.getClientArea().width / NARROWEST_COLUMN));
    }

    private Point pictureSize() {
        Rectangle room = scroller.getClientArea();
        int width = Math.max(160, room.width / columns());
        return new Point(width, Math.max(120, Math.min((int) (width * 0.7), room.height - ROOM_FOR_BUTTONS)));
    }

    private void show(Drawn drawn) {
        setContentDescription(drawn.feed.source().getFileName().toString());
        List<Integer> numbers =
                drawn.pictures.stream().map(MgServer.Picture::number).toList();
        // Between two live runs the feed is empty for a moment.
        if (numbers.isEmpty()) {
            return;
        }
        List.copyOf(figures.keySet()).stream()
                .filter(number -> !numbers.contains(number))
                .forEach(number -> requireNonNull(figures.remove(number)).dispose());
        for (MgServer.Picture picture : drawn.pictures) {
            figures.computeIfAbsent(picture.number(), number -> new Figure(sheet, this::draw))
                    .show(drawn.feed, picture, drawn.size);
        }
        GridLayoutFactory.fillDefaults().numColumns(columns()).spacing(0, 0).applyTo(sheet);
        sheet.pack();
        sheet.layout(true, true);
        if (!drawn.size.equals(pictureSize())) {
            draw();
        }
    }

    @Override
    public void setFocus() {
        scroller.setFocus();
    }

    @Override
    public void dispose() {
        Feeds.get().removeObserver(this);
        frames.stop();
        super.dispose();
    }
}
