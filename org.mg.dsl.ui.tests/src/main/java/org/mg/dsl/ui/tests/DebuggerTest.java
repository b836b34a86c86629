package org.mg.dsl.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.Launches.awaitConsole;
import static org.mg.dsl.ui.tests.driver.Launches.process;
import static org.mg.dsl.ui.tests.driver.UiThread.awaitAfter;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.inUi;
import static org.mg.dsl.ui.tests.driver.UiThread.page;
import static org.mg.dsl.ui.tests.driver.UiThread.ui;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.IExpressionManager;
import org.eclipse.debug.core.model.IDebugElement;
import org.eclipse.debug.core.model.IStackFrame;
import org.eclipse.debug.core.model.IWatchExpression;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Scale;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.mg.dsl.ui.tests.driver.Editor;
import org.mg.dsl.ui.tests.driver.InWorkbench;
import org.mg.dsl.ui.tests.driver.Launches;
import org.mg.dsl.ui.tests.driver.Menus;
import org.mg.dsl.ui.tests.driver.Screenshots;
import org.mg.dsl.ui.tests.driver.User;
import org.mg.dsl.ui.tests.driver.Widgets;

@ExtendWith(Launches.class)
class DebuggerTest extends InWorkbench {
    private static final RGB NAN_COLOUR = new RGB(0xff, 0x2b, 0xd1);
    private static final String CURRENT_LINE = "org.eclipse.debug.ui.currentIP";
    private static final String FIT = """
            def scaled(a: tensor[layers x n x d]) {
              return a * 2
            }
            let big = scaled(reshape(put(sin(arange(2000000) / 900), 1999999, nan), 2, 1000, 1000))
            let p = {w: [4, 1], rate: 0.005}
            let w = p.w
            for step in range(600) {
              let loss = sum(w ** 2)
              let w = w - p.rate * grad(loss, w)
            }
            print "done", sqrt(-w)
            """;

    @AfterEach
    void closeTheDebuggersViews() {
        inUi(() -> {
            IExpressionManager watches = DebugPlugin.getDefault().getExpressionManager();
            watches.removeExpressions(watches.getExpressions());
            page().resetPerspective();
        });
    }

    @Test
    void f11StopsAtAConditionalBreakpointWhereExpressionsAreEvaluatedAndStepsGoBothWays() throws CoreException {
        Editor editor = edit(FIT);
        addBreakpoint(editor, "let w = w -", "step == 500", "", "");
        debug(editor);

        awaitFrame("main, step = 500  main.mg:9");
        eventually(() -> assertThat(editor.marked(CURRENT_LINE))
                .singleElement()
                .asString()
                .contains("let w = w -"));
        awaitRow(IDebugUIConstants.ID_VARIABLE_VIEW, "big", "1 NaN");
        awaitRow(IDebugUIConstants.ID_VARIABLE_VIEW, "rate", "0.005");

        inUi(() -> {
            IExpressionManager watches = DebugPlugin.getDefault().getExpressionManager();
            IWatchExpression watch = watches.newWatchExpression("step + 1");
            watches.addExpression(watch);
            watch.setExpressionContext((IDebugElement) DebugUITools.getDebugContext());
        });
        awaitRow(IDebugUIConstants.ID_EXPRESSION_VIEW, "\"step + 1\"", "501");
        Widgets.view(IDebugUIConstants.ID_VARIABLE_VIEW);

        StyledText console = awaitConsole("");
        eventually(() -> assertThat(console.setFocus()).isTrue());
        User.enter("grad(loss, w) / w");
        awaitConsole("2: [2, 2]");
        User.enter("missing");
        awaitConsole("'missing'");

        editor.caretAt("let loss");
        awaitAfter(
                () -> editor.hover("rate * grad"),
                () -> assertThat(Widgets.popUpTexts()).anyMatch(text -> text.contains("p.rate = 0.005")));
        Screenshots.take("debugger");
        User.pointAway();
        eventually(() -> assertThat(Widgets.popUps()).isEmpty());

        editor.caretAt("let loss");
        step("F6");
        awaitFrame("main, step = 501  main.mg:7");
        Widgets.view(IDebugUIConstants.ID_EXPRESSION_VIEW);
        awaitRow(IDebugUIConstants.ID_EXPRESSION_VIEW, "\"step + 1\"", "502");
        step("F6");
        awaitFrame("main, step = 501  main.mg:8");
        step("shift+F6");
        awaitFrame("main, step = 501  main.mg:7");
        Widgets.clickTool(Widgets.window(), "Reverse Continue");
        awaitFrame("main, step = 500  main.mg:9");
    }

    @Test
    void aDoubleClickInTheGutterTogglesABreakpointAndTheStackShowsBoundDimensions() throws CoreException {
        Editor editor = edit(FIT);
        Point gutter = new Point(ui(() -> editor.viewer().getControl().toDisplay(6, 0).x), editor.locate("let big").y);
        User.doubleClick(gutter);
        eventually(() ->
                assertThat(editor.marked("org.eclipse.debug.core.breakpoint")).hasSize(1));
        debug(editor);

        awaitFrame("main  main.mg:4");
        step("F5");
        awaitFrame("layers = 2, n = 1000, d = 1000");
        step("F7");
        awaitFrame("main  main.mg:");

        User.doubleClick(gutter);
        eventually(() ->
                assertThat(editor.marked("org.eclipse.debug.core.breakpoint")).isEmpty());
    }

    @Test
    void theFirstNanStopsTheRunAndTheViewerShowsATensor() throws Exception {
        debug(edit(FIT));
        awaitFrame("main.mg:11");
        awaitConsole("is nan at [0]");
        awaitRow(IDebugUIConstants.ID_VARIABLE_VIEW, "operand 1", "2: [-0.0");

        Control variables = Widgets.view(IDebugUIConstants.ID_VARIABLE_VIEW);
        eventually(() -> Widgets.select(row(variables, "big")));
        Menus.choose(Menus.ofFocus(), "View Tensor");
        Control viewer = Widgets.view(PLUGIN + ".tensor");
        eventually(() ->
                assertThat(Widgets.texts(viewer)).anyMatch(text -> text.matches("2x1000x1000: -2 to 2, .* 1 NaN")));
        Canvas grid = ui(() -> Widgets.all(viewer, Canvas.class).getLast());
        inUi(() -> {
            Widgets.first(viewer, Scale.class).setSelection(1);
            Widgets.first(viewer, Scale.class).notifyListeners(SWT.Selection, new Event());
        });
        User.click(ui(() -> {
            Canvas heatMap = Widgets.first(viewer, Canvas.class);
            return heatMap.toDisplay(heatMap.getSize().x - 1, heatMap.getSize().y - 1);
        }));
        eventually(() -> assertThat(grid.getVerticalBar().getSelection()).isGreaterThan(900));
        eventually(() -> assertThat(grid.setFocus()).isTrue());
        User.press("End", "Right", "Right", "Right", "Right", "Right", "Right", "Right", "Right", "Right", "Right");
        eventually(() -> assertThat(Set.copyOf(Screenshots.coloursOf(grid))).contains(NAN_COLOUR));
        Screenshots.take("tensor");

        Path saved = project.getLocation().toPath().getParent().resolve("big.npy");
        Widgets.push(viewer, "Save as .npy...");
        User.saveAs(saved);
        eventually(() -> assertThat(saved).hasSize(16_000_128));
        Files.delete(saved);

        eventually(
                () -> assertThat(Widgets.first(viewer, Text.class).setFocus()).isTrue());
        inUi(() -> Widgets.first(viewer, Text.class).setText(""));
        User.enter("eye(2) / 3");
        eventually(() -> assertThat(Widgets.texts(viewer)).anyMatch(text -> text.startsWith("2x2")));
        Widgets.push(viewer, "Copy");
        var clipboard = ui(() -> new Clipboard(Display.getCurrent()));
        eventually(() -> assertThat(clipboard.getContents(TextTransfer.getInstance()))
                .isEqualTo("0.3333333333333333\t0\n0\t0.3333333333333333\n"));
        inUi(clipboard::dispose);
    }

    @Test
    void aLogMessageDoesNotStopAndABadConditionIsExplained() throws CoreException {
        Editor editor = edit("let a = [1]\nfor i in range(5) {\n  let a = a * 2\n}\nprint \"größe\", a\n");
        addBreakpoint(editor, "let a = a", "", "% 2", "a is {a}");
        addBreakpoint(editor, "print", "nothing > 1", "", "");
        debug(editor);

        StyledText console = awaitConsole("größe [32]");
        String printed = ui(console::getText);
        assertThat(printed).contains("main.mg:5: this breakpoint is ignored", "a is [2]\na is [8]\n");
        eventually(() -> assertThat(process().getExitValue()).isZero());
    }

    @Test
    void theRunMenuHasOnlyWhatThisDebuggerDoes() throws CoreException {
        edit("print [1]\n");

        eventually(() -> assertThat(Stream.of(Widgets.window().getMenuBar().getItems())
                        .filter(menu -> menu.getText().equals("&Run"))
                        .flatMap(menu -> Menus.itemsOf(menu).stream())
                        .map(item -> item.getText().replace("&", "").replaceFirst("\t.*", "")))
                .contains("Step Back", "Toggle Breakpoint")
                .doesNotContain("Toggle Watchpoint", "Run to Line", "Disconnect"));
    }

    @Test
    void aCompileErrorEndsTheLaunchWithItsMessage() throws CoreException {
        debug(edit("print missing\n"));

        awaitConsole("main.mg:1");
        eventually(() -> assertThat(process().getLaunch().isTerminated()).isTrue());
    }

    @Test
    void anEndlessProgramIsSuspendedAndAKilledOneLeavesNothing() throws CoreException {
        Editor editor = edit("print \"started\"\nlet a = [1]\nwhile true {\n  let a = cos(a)\n}\n");
        debug(editor);
        awaitConsole("started");
        Widgets.selectRow(Widgets.view(IDebugUIConstants.ID_DEBUG_VIEW), "Running");
        Menus.choose(Menus.bar(), "Run", "Suspend");
        eventually(() -> assertThat(editor.marked(CURRENT_LINE)).hasSize(1));

        Launches.handle().destroyForcibly();

        eventually(() -> assertThat(process().getLaunch().isTerminated()).isTrue());
        eventually(() -> assertThat(editor.marked(CURRENT_LINE)).isEmpty());
    }

    @Test
    void testsAreRunAndDebuggedFromTheirView() throws CoreException {
        Editor editor = edit("""
                test "adds up" {
                  assert sum([1, 2]) == 3
                }
                test "is wrong" {
                  print "so far"
                  assert sum([1]) == 2, "not two"
                }
                """);
        Control tests = Widgets.view(PLUGIN + ".tests");
        eventually(() -> assertThat(Widgets.texts(tests)).contains("größe 1/main.mg", "adds up", "is wrong"));

        Widgets.clickTool(Widgets.window(), "Run Tests");
        eventually(() -> assertThat(String.join("\n", Widgets.texts(tests)))
                .contains("1 passed, 1 failed", "so far", "not two"));
        Screenshots.take("tests");

        Widgets.selectRow(tests, "is wrong");
        Widgets.clickTool(Widgets.window(), "Debug Test");
        awaitFrame("main.mg:6");
        ProcessHandle adapter = Launches.handle();
        editor.caretAtEnd();
        awaitAfter(
                () -> User.press("ctrl+F2"), () -> assertThat(adapter.isAlive()).isFalse());
    }

    private static void addBreakpoint(Editor editor, String place, String... rules) {
        editor.caretAt(place);
        Menus.choose(Menus.bar(), "Run", "Edit Breakpoint...");
        Shell dialog = Widgets.awaitDialog("Breakpoint");
        inUi(() -> {
            for (int i = 0; i < rules.length; i++) {
                Widgets.all(dialog, Text.class).get(i).setText(rules[i]);
            }
        });
        Widgets.close(dialog, "OK");
    }

    private static void debug(Editor editor) {
        editor.caretAtEnd();
        User.press("F11");
    }

    /** Eclipse enables the keys a moment after it shows a stop, and drops one that comes sooner. */
    private static void step(String key) {
        IStackFrame before = ui(() -> (IStackFrame) DebugUITools.getDebugContext());
        awaitAfter(
                () -> User.press(key),
                () -> assertThat(before.getThread().getTopStackFrame()).isNotSameAs(before));
    }

    private static void awaitFrame(String label) {
        eventually(() -> {
            assertThat(DebugUITools.getDebugContext()).isInstanceOf(IStackFrame.class);
            Tree stack = Widgets.first(Widgets.shown(IDebugUIConstants.ID_DEBUG_VIEW), Tree.class);
            assertThat(stack.getSelection())
                    .singleElement()
                    .extracting(TreeItem::getText)
                    .asString()
                    .contains(label);
        });
    }

    private static void awaitRow(String view, String name, String value) {
        Control rows = Widgets.view(view);
        eventually(() -> assertThat(row(rows, name).getText(1)).contains(value));
    }

    /** Expands only the record, since a tensor has a row for each number. */
    private static TreeItem row(Control view, String name) {
        return Stream.of(Widgets.first(view, Tree.class).getItems())
                .flatMap(row -> row.getText().equals("p") ? Widgets.withChildren(row) : Stream.of(row))
                .filter(row -> row.getText().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
