package org.mg.dsl.ui.tensors;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.debug.core.model.IExpression;
import org.eclipse.debug.core.model.IStep;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.contexts.DebugContextEvent;
import org.eclipse.debug.ui.contexts.IDebugContextListener;
import org.eclipse.debug.ui.contexts.IDebugContextService;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.dnd.Transfer;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.handlers.HandlerUtil;
import org.eclipse.ui.part.ViewPart;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.debug.Frame;
import org.mg.dsl.ui.debug.MgDebugger;
import org.mg.dsl.ui.debug.Variable;
import org.mg.dsl.ui.server.Answers;
import org.mg.dsl.ui.server.Fetch;
import org.mg.dsl.ui.server.ServerException;

/** Shows one expression, in the frame that the Debug view has selected, from stop to stop. */
@SuppressWarnings("NullAway.Init") // The workbench calls createPartControl first.
public final class TensorView extends ViewPart implements IDebugContextListener {
    public static final String ID = MgPlugin.ID + ".tensor";

    private final Fetch<MgDebugger.Overview> overviews =
            new Fetch<>(this::askForOverview, this::show, this::showProblem);
    private final Fetch<Grid.Page> pages =
            new Fetch<>(this::askForPage, page -> this.grid.show(page), this::showProblem);
    private Text field;
    private Label summary;
    private Composite body;
    private Sliders sliders;
    private Graphs graphs;
    private Grid grid;
    private String expression = "";

    /** View Tensor, on a row of the Variables or the Expressions view. */
    public static final class Open extends AbstractHandler {
        @Override
        public @Nullable Object execute(ExecutionEvent event) {
            Object row = HandlerUtil.getCurrentStructuredSelection(event).getFirstElement();
            String chosen = row instanceof Variable variable
                    ? variable.getValue().expression()
                    : row instanceof IExpression watch ? watch.getExpressionText() : "";
            Ui.showView(ID, TensorView.class).ifPresent(view -> view.view(chosen));
            return null;
        }
    }

    @Override
    public void createPartControl(Composite parent) {
        GridLayoutFactory.swtDefaults().numColumns(3).applyTo(parent);
        field = WidgetFactory.text(SWT.BORDER)
                .message("A name, or any expression")
                .layoutData(new GridData(SWT.FILL, SWT.CENTER, true, false))
                .create(parent);
        field.addListener(SWT.DefaultSelection, event -> view(field.getText()));
        WidgetFactory.button(SWT.PUSH)
                .text("Copy")
                .tooltip("Copy the whole grid, with all its digits")
                .onSelect(event -> copy())
                .create(parent);
        WidgetFactory.button(SWT.PUSH)
                .text("Save as .npy...")
                .onSelect(event -> save())
                .create(parent);
        summary = new Label(parent, SWT.WRAP);
        GridDataFactory.fillDefaults().span(3, 1).hint(1, SWT.DEFAULT).applyTo(summary);
        body = new Composite(parent, SWT.NONE);
        GridDataFactory.fillDefaults().span(3, 1).grab(true, true).applyTo(body);
        GridLayoutFactory.fillDefaults().applyTo(body);
        sliders = new Sliders(body, overviews::again);
        graphs = new Graphs(body, (across, down) -> grid.centreOn(across, down));
        grid = new Grid(body, this::gridMoved);
        contexts().addDebugContextListener(this);
        overviews.again();
    }

    private IDebugContextService contexts() {
        return DebugUITools.getDebugContextManager().getContextService(getSite().getWorkbenchWindow());
    }

    private void view(String chosen) {
        expression = chosen.strip();
        field.setText(expression);
        overviews.again();
    }

    @Override
    public void debugContextChanged(DebugContextEvent event) {
        Ui.later(() -> {
            boolean isMidStep = DebugUITools.getDebugContext() instanceof IStep stepper && stepper.isStepping();
            if (!isMidStep) {
                overviews.again();
            }
        });
    }

    private void gridMoved() {
        graphs.markSight(grid.shareInSight());
        pages.again();
    }

    private CompletableFuture<MgDebugger.Overview> askForOverview() {
        return inFrame(frame -> frame.ask(
                adapter -> adapter.tensor(part(frame, new Grid.Block(0, 0, Graphs.PIXELS, Graphs.PIXELS), false))));
    }

    private CompletableFuture<Grid.Page> askForPage() {
        Grid.Block block = grid.inSight();
        return inFrame(frame -> frame.ask(adapter -> adapter.cells(part(frame, block, false))))
                .thenApply(cells -> new Grid.Page(block, cells));
    }

    private MgDebugger.Part part(Frame frame, Grid.Block block, boolean exact) {
        return new MgDebugger.Part(
                expression,
                frame.id(),
                sliders.slice(),
                block.row(),
                block.column(),
                block.rows(),
                block.columns(),
                exact);
    }

    private <T> CompletableFuture<T> inFrame(Function<Frame, CompletableFuture<T>> request) {
        return Frame.selected()
                .filter(frame -> !expression.isEmpty())
                .map(request)
                .orElseGet(
                        () -> CompletableFuture.failedFuture(
                                new ServerException(
                                        "Stop a program in the debugger, and type an expression or choose View Tensor on a variable.")));
    }

    private void show(MgDebugger.Overview overview) {
        sliders.show(overview);
        graphs.show(overview);
        grid.resize(overview);
        describe(overview.summary(), true);
        gridMoved();
    }

    private void showProblem(String problem) {
        describe(problem, false);
    }

    private void describe(String text, boolean hasTensor) {
        summary.setText(Ui.withoutMnemonics(text));
        body.setVisible(hasTensor);
        body.getParent().layout(true, true);
    }

    private void copy() {
        var whole = new Grid.Block(0, 0, Integer.MAX_VALUE, Integer.MAX_VALUE);
        whenDone(
                "Cannot Copy the Tensor",
                inFrame(frame -> frame.ask(adapter -> adapter.cells(part(frame, whole, true)))),
                cells -> {
                    String text = cells.texts().stream()
                            .map(row -> String.join("\t", row) + "\n")
                            .collect(joining());
                    var clipboard = new Clipboard(Display.getCurrent());
                    clipboard.setContents(new Object[] {text}, new Transfer[] {TextTransfer.getInstance()});
                    clipboard.dispose();
                });
    }

    private void save() {
        String name = (expression.matches("[\\p{L}\\w.]+") ? expression : "tensor") + ".npy";
        whenDone(
                "Cannot Save the Tensor",
                inFrame(frame -> Ui.chooseFileToSave(
                                getSite().getShell(), frame.source().resolveSibling(name), "*.npy")
                        .map(target -> frame.ask(adapter ->
                                adapter.saveTensor(new MgDebugger.Saving(expression, frame.id(), target.toString()))))
                        .orElse(CompletableFuture.completedFuture(Map.of()))),
                saved -> {});
    }

    private static <T> void whenDone(String failureTitle, CompletableFuture<T> answer, Consumer<T> onAnswer) {
        Answers.whenDone(answer, (value, failure) -> {
            if (failure == null) {
                Ui.later(() -> onAnswer.accept(value));
            } else {
                Ui.showError(failureTitle, ServerException.describe(failure));
            }
        });
    }

    @Override
    public void setFocus() {
        field.setFocus();
    }

    @Override
    public void dispose() {
        contexts().removeDebugContextListener(this);
        overviews.stop();
        pages.stop();
        super.dispose();
    }
}
