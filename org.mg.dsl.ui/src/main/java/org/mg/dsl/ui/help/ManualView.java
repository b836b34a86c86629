package org.mg.dsl.ui.help;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.program.Program;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.part.ViewPart;
import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.Ui;

/** The manual, with its contents and a search. */
@SuppressWarnings("NullAway.Init") // The workbench calls createPartControl first.
public final class ManualView extends ViewPart {
    public static final String ID = MgPlugin.ID + ".manual";

    /** What has been shown, the latest first. */
    private final Deque<Place> history = new ArrayDeque<>();

    private Text query;
    private Page page;

    private record Place(String markdown, String anchor) {}

    static Optional<ManualView> open() {
        return Ui.showView(ID, ManualView.class);
    }

    @Override
    public void createPartControl(Composite parent) {
        GridLayoutFactory.fillDefaults().numColumns(3).spacing(4, 4).applyTo(parent);
        WidgetFactory.button(SWT.PUSH).text("Back").onSelect(event -> back()).create(parent);
        WidgetFactory.button(SWT.PUSH)
                .text("Contents")
                .onSelect(event -> showContents())
                .create(parent);
        query = WidgetFactory.text(SWT.SEARCH | SWT.ICON_SEARCH)
                .message("Search the manual")
                .layoutData(new GridData(SWT.FILL, SWT.CENTER, true, false))
                .create(parent);
        query.addListener(SWT.DefaultSelection, event -> go(new Place(Manual.search(query.getText()), "")));
        page = new Page(parent, 10, this::follow);
        GridDataFactory.fillDefaults().span(3, 1).grab(true, true).applyTo(page.widget());
        showContents();
    }

    void showContents() {
        go(new Place(Manual.contents() + "\n## Examples\n\n" + Examples.list(), ""));
    }

    void startSearch() {
        query.setFocus();
        query.selectAll();
    }

    void follow(String link) {
        URI target = URI.create(Manual.FOLDER).resolve(link);
        String path = target.getPath();
        String anchor = requireNonNullElse(target.getFragment(), "");
        if (target.isAbsolute()) {
            Program.launch(link);
        } else if (link.startsWith("#")) {
            go(new Place(history.element().markdown, anchor));
        } else if (!BundledFiles.has(path) || path.endsWith("/")) {
            go(new Place(
                    "`" + path + "` is in the project's source code, which does not come with the workbench.", ""));
        } else if (path.startsWith(Examples.FOLDER)) {
            Examples.open(path);
        } else {
            go(new Place(BundledFiles.text(path), anchor));
        }
    }

    private void go(Place place) {
        history.push(place);
        page.show(place.markdown, place.anchor);
    }

    private void back() {
        if (history.size() > 1) {
            history.pop();
            go(history.pop());
        }
    }

    @Override
    public void setFocus() {
        page.widget().setFocus();
    }
}
