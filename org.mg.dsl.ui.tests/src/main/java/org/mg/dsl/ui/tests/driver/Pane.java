package org.mg.dsl.ui.tests.driver;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.await;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;

/** One of the compiler's views: its status line, and its code. */
public record Pane(Control root) {
    public static Pane show(String name) {
        return new Pane(Widgets.view("org.mg.dsl.ui." + name));
    }

    public StyledText listing() {
        return Widgets.first(root, StyledText.class);
    }

    public String status() {
        return statusLabel().getText();
    }

    /** The first is its icon. */
    public Label statusLabel() {
        return Widgets.all(root, Label.class).get(1);
    }

    /** Waits until the code is the file's, is not stale, and has these pieces. */
    public String awaitCode(String file, String... pieces) {
        return await(() -> {
            assertThat(status()).isEqualTo(file);
            assertThat(listing().getText()).contains(pieces);
            return listing().getText();
        });
    }

    public List<Integer> highlightedLines() {
        StyledText listing = listing();
        return IntStream.range(0, listing.getLineCount())
                .filter(line -> listing.getLineBackground(line) != null)
                .boxed()
                .toList();
    }

    public String highlighted() {
        return highlightedLines().stream().map(listing()::getLine).collect(joining("\n"));
    }

    /** The colours on the screen, since the listing has no styles until it paints. */
    public Set<RGB> colours() {
        return Set.copyOf(Screenshots.coloursOf(listing()));
    }
}
