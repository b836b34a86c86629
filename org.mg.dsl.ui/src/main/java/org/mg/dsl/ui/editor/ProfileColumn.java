package org.mg.dsl.ui.editor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jface.text.source.AbstractRulerColumn;
import org.eclipse.jface.text.source.projection.ProjectionViewer;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.RGB;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.documents.DocumentAnalysis;
import org.mg.dsl.ui.documents.DocumentObserver;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.feeds.Feed;
import org.mg.dsl.ui.feeds.Feeds;

/** Each line's share of a profiled run's time, in the gutter, until the next edit or run. */
final class ProfileColumn implements Feature, Feed.Observer, DocumentObserver {
    private static final RGB HOT = new RGB(255, 110, 40);

    private final ProjectionViewer viewer;
    private final MgDocument document;
    private @Nullable Shares shown;

    ProfileColumn(ProjectionViewer viewer, MgDocument document) {
        this.viewer = viewer;
        this.document = document;
        Feeds.get().addObserver(this);
        OpenDocuments.get().addObserver(this);
    }

    @Override
    public void written(Feed feed, Path file) {
        if (feed.source().equals(document.path()) && file.endsWith("profile.tsv")) {
            hide();
            try (Stream<String> rows = Files.lines(file)) {
                shown = new Shares(rows.map(row -> row.split("\t"))
                        .collect(Collectors.toMap(
                                row -> Integer.parseInt(row[0]) - 1, row -> Double.parseDouble(row[1]))));
                viewer.addVerticalRulerColumn(shown);
                shown.getControl().setBackground(viewer.getTextWidget().getBackground());
            } catch (IOException nextRunHasBegun) {
                // That run brings its own profile.
            }
        }
    }

    @Override
    public void emptied(Feed feed) {
        if (feed.source().equals(document.path())) {
            hide();
        }
    }

    @Override
    public void edited(MgDocument edited) {
        if (edited.equals(document)) {
            hide();
        }
    }

    @Override
    public void refresh(DocumentAnalysis analysis) {}

    @Override
    public void dispose() {
        Feeds.get().removeObserver(this);
        OpenDocuments.get().removeObserver(this);
        hide();
    }

    private void hide() {
        if (shown != null && viewer.getTextWidget() != null) {
            viewer.removeVerticalRulerColumn(shown);
            shown.dispose();
        }
        shown = null;
    }

    private final class Shares extends AbstractRulerColumn {
        private final Map<Integer, Double> byLine;

        Shares(Map<Integer, Double> byLine) {
            this.byLine = byLine;
            StyledText text = viewer.getTextWidget();
            setFont(text.getFont());
            setDefaultBackground(text.getBackground());
            setWidth(Ui.widthOf(text, "100% ") + getTextInset());
        }

        @Override
        protected String computeText(int line) {
            double percent = 100 * byLine.getOrDefault(line, 0.0);
            return percent < 0.05 ? "" : String.format(Locale.ROOT, percent < 9.95 ? "%3.1f%%" : "%3.0f%%", percent);
        }

        @Override
        protected Color computeBackground(int line) {
            return Ui.blend(
                    viewer.getTextWidget().getBackground(), HOT, 0.6 * Math.sqrt(byLine.getOrDefault(line, 0.0)));
        }

        @Override
        protected Color computeForeground(int line) {
            return viewer.getTextWidget().getForeground();
        }
    }
}
