package org.mg.dsl.ui.testing;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.IResourceChangeListener;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.viewers.ITreeContentProvider;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.lsp4j.Range;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.part.ViewPart;
import org.eclipse.ui.progress.IWorkbenchSiteProgressService;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.Icon;
import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.documents.DocumentAnalysis;
import org.mg.dsl.ui.documents.DocumentObserver;
import org.mg.dsl.ui.documents.Editors;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.launch.RunShortcut;
import org.mg.dsl.ui.server.Answers;
import org.mg.dsl.ui.server.Fetch;
import org.mg.dsl.ui.server.MgServer;

/** The tests under their files, beside what the selected one printed and why it failed. */
@SuppressWarnings("NullAway.Init") // The workbench calls createPartControl first.
public final class TestsView extends ViewPart implements DocumentObserver, IResourceChangeListener {
    public static final String ID = MgPlugin.ID + ".tests";

    private final Fetch<List<TestRow.Source>> search =
            new Fetch<>(TestsView::find, this::show, this::setContentDescription);
    /** What each open document had after its last edit. Only a change in that is worth a search of all projects. */
    private final Map<MgDocument, List<MgServer.Test>> edited = new WeakHashMap<>();

    private final Map<List<Object>, TestRun.Result> results = new HashMap<>();
    private List<TestRow.Source> sources = List.of();
    private TreeViewer tree;
    private Text details;
    private @Nullable TestRun run;

    @Override
    public void createPartControl(Composite parent) {
        var sides = new SashForm(parent, SWT.HORIZONTAL);
        tree = new TreeViewer(sides, SWT.MULTI | SWT.H_SCROLL | SWT.V_SCROLL);
        tree.setContentProvider(new Rows());
        tree.setLabelProvider(LabelProvider.createTextImageProvider(
                TestsView::labelOf, row -> iconOf((TestRow) row).image()));
        tree.addSelectionChangedListener(event -> showDetails());
        tree.addOpenListener(event -> selectedTests()
                .limit(1)
                .forEach(test -> Editors.reveal(
                        test.file().getLocation().toPath(),
                        new Range(test.range().getStart(), test.range().getStart()))));
        details = new Text(sides, SWT.READ_ONLY | SWT.MULTI | SWT.H_SCROLL | SWT.V_SCROLL);
        details.setFont(JFaceResources.getTextFont());
        sides.setWeights(2, 3);
        var menu = new MenuManager();
        for (IAction action : List.of(
                action("Run Tests", Icon.RUN, () -> whenSaved(this::run)),
                action("Debug Test", Icon.DEBUG, () -> whenSaved(TestsView::debug)),
                action("Stop Tests", Icon.STOP, this::stop))) {
            menu.add(action);
            getViewSite().getActionBars().getToolBarManager().add(action);
        }
        tree.getControl().setMenu(menu.createContextMenu(tree.getControl()));
        OpenDocuments.get().addObserver(this);
        ResourcesPlugin.getWorkspace().addResourceChangeListener(this, IResourceChangeEvent.POST_BUILD);
        search.again();
    }

    private static IAction action(String label, Icon icon, Runnable task) {
        return new Action(label, ImageDescriptor.createFromImage(icon.image())) {
            @Override
            public void run() {
                task.run();
            }
        };
    }

    @Override
    public void analysed(MgDocument document, DocumentAnalysis analysis) {
        Answers.whenDone(
                document.ask((server, text) -> server.tests(new MgServer.TestsParams(text.id()))),
                (tests, failure) -> Ui.later(() -> {
                    if (failure != null || !Objects.equals(tests, edited.put(document, tests))) {
                        search.again();
                    }
                }));
    }

    @Override
    public void resourceChanged(IResourceChangeEvent event) {
        Ui.later(search::again);
    }

    private static CompletableFuture<List<TestRow.Source>> find() {
        return OpenDocuments.get()
                .server()
                .ask(server -> server.tests(new MgServer.TestsParams(null)))
                .thenApplyAsync(TestRow::byFile);
    }

    private void show(List<TestRow.Source> found) {
        if (!found.equals(sources)) {
            sources = found;
            tree.setInput(found);
            tree.expandAll();
        }
        showResults();
    }

    private void showResults() {
        List<TestRun.Result> known = sources.stream().flatMap(this::resultsOf).toList();
        long passed = known.stream().filter(TestRun.Result::passed).count();
        setContentDescription(
                sources.isEmpty()
                        ? "No file has a test block."
                        : known.isEmpty() ? "" : passed + " passed, " + (known.size() - passed) + " failed");
        tree.refresh();
        showDetails();
    }

    private void showDetails() {
        Stream<TestRun.Result> shown = tree.getSelection().isEmpty()
                ? sources.stream()
                        .flatMap(this::resultsOf)
                        .filter(result -> !result.passed())
                        .limit(1)
                : selectedTests().flatMap(this::resultsOf);
        details.setText(shown.map(result -> result.output() + result.message()).collect(joining()));
    }

    private Stream<TestRun.Result> resultsOf(TestRow row) {
        return row.tests().stream().flatMap(test -> Stream.ofNullable(results.get(test.key())));
    }

    private Stream<TestRow.Test> selectedTests() {
        return tree.getStructuredSelection().stream().flatMap(row -> ((TestRow) row).tests().stream());
    }

    /** Acts on the selected rows, or else on all. */
    private void whenSaved(Consumer<List<TestRow>> action) {
        List<TestRow> rows = tree.getSelection().isEmpty()
                ? List.copyOf(sources)
                : tree.getStructuredSelection().stream()
                        .map(TestRow.class::cast)
                        .toList();
        if (!rows.isEmpty()
                && IDE.saveAllEditors(
                        rows.stream().map(row -> row.file().getProject()).toArray(IResource[]::new), true)) {
            action.accept(rows);
        }
    }

    private void run(List<TestRow> rows) {
        stop();
        rows.forEach(row -> row.tests().forEach(test -> results.remove(test.key())));
        showResults();
        run = new TestRun(rows, (test, result) -> {
            results.put(test.key(), result);
            if (!details.isDisposed()) {
                showResults();
            }
        });
        getSite().getService(IWorkbenchSiteProgressService.class).schedule(run);
    }

    private static void debug(List<TestRow> rows) {
        TestRow.Test first = rows.getFirst().tests().getFirst();
        RunShortcut.debugTest(first.file(), first.name(), first.line());
    }

    private void stop() {
        Optional.ofNullable(run).ifPresent(Job::cancel);
    }

    private static String labelOf(Object row) {
        return switch ((TestRow) row) {
            case TestRow.Source source ->
                source.file().getFullPath().makeRelative().toString();
            case TestRow.Test test -> test.name();
        };
    }

    private Icon iconOf(TestRow row) {
        if (resultsOf(row).anyMatch(result -> !result.passed())) {
            return Icon.FAILED;
        }
        return resultsOf(row).count() == row.tests().size()
                ? Icon.PASSED
                : row instanceof TestRow.Test ? Icon.TEST : Icon.FILE;
    }

    @Override
    public void setFocus() {
        tree.getControl().setFocus();
    }

    @Override
    public void dispose() {
        stop();
        search.stop();
        OpenDocuments.get().removeObserver(this);
        ResourcesPlugin.getWorkspace().removeResourceChangeListener(this);
        super.dispose();
    }

    private final class Rows implements ITreeContentProvider {
        @Override
        public Object[] getElements(Object input) {
            return sources.toArray();
        }

        @Override
        public Object[] getChildren(Object row) {
            return row instanceof TestRow.Source source ? source.tests().toArray() : new Object[0];
        }

        @Override
        public boolean hasChildren(Object row) {
            return row instanceof TestRow.Source;
        }

        @Override
        public @Nullable Object getParent(Object row) {
            return null;
        }
    }
}
