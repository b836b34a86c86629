package org.mg.dsl.ui.tests.driver;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.await;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.inUi;
import static org.mg.dsl.ui.tests.driver.UiThread.page;
import static org.mg.dsl.ui.tests.driver.UiThread.ui;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.eclipse.core.resources.IFile;
import org.eclipse.jface.internal.text.codemining.CodeMiningLineContentAnnotation;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.Position;
import org.eclipse.jface.text.codemining.ICodeMining;
import org.eclipse.jface.text.source.IAnnotationModel;
import org.eclipse.jface.text.source.projection.ProjectionViewer;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Point;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.texteditor.ITextEditor;

/** An open editor. Places in it are named by the text that starts there. */
public record Editor(ITextEditor part, ProjectionViewer viewer) {
    public static final String ERROR = "org.eclipse.ui.workbench.texteditor.error";

    public static Editor open(IFile file) {
        inUi(() -> IDE.openEditor(page(), file));
        return awaitActive(file.getName());
    }

    /** Waits until the file's editor has the keyboard. */
    public static Editor awaitActive(String name) {
        return await(() -> {
            assertThat(page().getActiveEditor())
                    .extracting(IEditorPart::getTitle)
                    .isEqualTo(name);
            var part = (ITextEditor) page().getActiveEditor();
            var editor = new Editor(part, (ProjectionViewer) part.getAdapter(ITextViewer.class));
            assertThat(editor.widget().isFocusControl())
                    .as(name + " has the keyboard")
                    .isTrue();
            return editor;
        });
    }

    public StyledText widget() {
        return viewer.getTextWidget();
    }

    public String text() {
        return viewer.getDocument().get();
    }

    public int offsetOf(String place) {
        assertThat(text()).contains(place);
        return text().indexOf(place);
    }

    public void caretAt(String place) {
        moveCaret(ui(() -> offsetOf(place)), 0);
    }

    public void caretAtEnd() {
        moveCaret(ui(() -> text().length()), 0);
    }

    public void select(String piece) {
        moveCaret(ui(() -> offsetOf(piece)), piece.length());
    }

    public ITextSelection selection() {
        return (ITextSelection) part.getSelectionProvider().getSelection();
    }

    public Point locate(String place) {
        return ui(() -> Widgets.locate(widget(), viewer.modelOffset2WidgetOffset(offsetOf(place))));
    }

    public void hover(String place) {
        User.pointAway();
        User.point(locate(place));
    }

    /** A plain style where there is none. */
    public StyleRange styleAt(String place) {
        return requireNonNullElse(
                widget().getStyleRangeAtOffset(viewer.modelOffset2WidgetOffset(offsetOf(place))), new StyleRange());
    }

    /** The pieces of text under the annotations of a type, in order. */
    public List<String> marked(String type) {
        IAnnotationModel model = viewer.getVisualAnnotationModel();
        var places = new ArrayList<Position>();
        model.getAnnotationIterator().forEachRemaining(annotation -> {
            if (annotation.getType().equals(type)) {
                places.add(model.getPosition(annotation));
            }
        });
        return places.stream()
                .sorted(Comparator.comparingInt(place -> place.offset))
                .map(place -> text().substring(place.offset, place.offset + place.length))
                .toList();
    }

    /** Each code mining, as the line up to it, a bar and its label. */
    public List<String> minings() {
        var found = new ArrayList<String>();
        viewer.getVisualAnnotationModel().getAnnotationIterator().forEachRemaining(annotation -> {
            if (annotation instanceof CodeMiningLineContentAnnotation mining && !mining.isMarkedDeleted()) {
                String before = text().substring(0, mining.getPosition().offset);
                found.add(before.substring(before.lastIndexOf('\n') + 1) + "|"
                        + mining.getMinings().stream()
                                .map(ICodeMining::getLabel)
                                .collect(joining()));
            }
        });
        return found;
    }

    /** They move the text about, so wait for them before pointing at it. */
    public void awaitMinings() {
        eventually(() -> assertThat(widget().getStyleRanges()).anyMatch(style -> style.metrics != null));
    }

    public void awaitText(String expected) {
        eventually(() -> assertThat(text()).isEqualTo(expected));
    }

    public void awaitErrors(int count) {
        eventually(() -> assertThat(marked(ERROR)).hasSize(count));
    }

    private void moveCaret(int offset, int length) {
        inUi(() -> {
            page().activate(part);
            part.selectAndReveal(offset, length);
        });
        eventually(() -> assertThat(widget().isFocusControl())
                .as("the editor has the keyboard")
                .isTrue());
    }
}
