package org.mg.dsl.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.inUi;
import static org.mg.dsl.ui.tests.driver.UiThread.page;
import static org.mg.dsl.ui.tests.driver.UiThread.ui;

import java.util.HashSet;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.preference.PreferenceConverter;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.dsl.ui.tests.driver.Editor;
import org.mg.dsl.ui.tests.driver.InWorkbench;
import org.mg.dsl.ui.tests.driver.Pane;
import org.mg.dsl.ui.tests.driver.Screenshots;
import org.mg.dsl.ui.tests.driver.User;
import org.mg.dsl.ui.tests.driver.Widgets;

class CompilerViewsTest extends InWorkbench {
    private static final String SOURCE = """
            def blend(a: tensor[n x m], b: tensor[n x m]) = a * b

            def shift(c: tensor[n x m], d: tensor[n x m]) = c + d
            """;

    @Test
    void thePtxViewFollowsUnsavedEditsAndMarksStaleCode() throws CoreException {
        Editor editor = edit(SOURCE);
        Pane ptx = Pane.show("ptxView");
        String before = ptx.awaitCode("main.mg", ".entry", "blend");

        editor.caretAtEnd();
        User.type("print missing");
        eventually(() -> assertThat(ptx.status()).startsWith("Stale").contains("missing"));
        assertThat(ui(() -> ptx.listing().getText())).contains("blend").isEqualTo(before);
        Screenshots.take("ptx-stale");

        editor.select("print missing");
        User.type("def added(e: tensor[n]) = e * e");
        ptx.awaitCode("main.mg", "added");
        assertThat(ui(editor.part()::isDirty)).isTrue();
    }

    @Test
    void theArchitectureCanBeChosen() throws CoreException {
        edit(SOURCE);
        Pane ptx = Pane.show("ptxView");
        ptx.awaitCode("main.mg", ".target sm_80");
        for (String architecture :
                ui(() -> Widgets.first(ptx.root(), Combo.class).getItems())) {
            inUi(() -> Widgets.choose(Widgets.first(ptx.root(), Combo.class), architecture));
            ptx.awaitCode("main.mg", ".target " + architecture);
        }
    }

    @Test
    void aNarrowViewWrapsItsStatusAndKeepsItsChoice() {
        Pane ptx = Pane.show("ptxView");
        inUi(() -> {
            Point size = ptx.root().getSize();
            ptx.root().setSize(220, size.y);
            Rectangle choice = Widgets.first(ptx.root(), Combo.class).getBounds();
            Label status = ptx.statusLabel();
            Point shown = status.getSize();
            int needed = status.computeSize(shown.x, SWT.DEFAULT).y;
            ptx.root().setSize(size);
            assertThat(status.getText()).isEqualTo("Open a Mountain Goat file to see its code here.");
            assertThat(shown.y).isGreaterThanOrEqualTo(needed);
            assertThat(choice.x + choice.width).isLessThanOrEqualTo(220);
        });
    }

    @Test
    void aViewFollowsTheActiveEditor() throws CoreException {
        Editor first = edit(SOURCE);
        Pane llvm = Pane.show("llvmView");
        llvm.awaitCode("main.mg", "define", "blend");
        Editor.open(write("second.mg", "def other(a: tensor[n]) = -a\n"));
        assertThat(llvm.awaitCode("second.mg", "other")).doesNotContain("blend");
        first.caretAtEnd();
        llvm.awaitCode("main.mg", "blend");
        inUi(() -> page().closeAllEditors(false));
        eventually(() -> assertThat(llvm.listing().getText()).isEmpty());
    }

    @ParameterizedTest
    @CsvSource({"ptxView, mul.rn.f64, add.rn.f64", "llvmView, fmul <, fadd <"})
    void theSelectionIsLinkedBothWays(String view, String product, String sum) throws CoreException {
        Editor editor = edit(SOURCE);
        Pane pane = Pane.show(view);
        pane.awaitCode("main.mg", product, sum);
        editor.caretAt("* b");
        eventually(() -> assertThat(pane.highlighted()).contains(product).doesNotContain("shift", sum));
        editor.caretAt("+ d");
        eventually(() -> assertThat(pane.highlighted()).contains(sum).doesNotContain("blend", product));
        Screenshots.take(view);

        int instruction = ui(() -> pane.highlightedLines().stream()
                .filter(line -> pane.listing().getLine(line).contains(sum))
                .findFirst()
                .orElseThrow());
        editor.caretAt("def blend");
        eventually(() -> assertThat(pane.highlightedLines()).doesNotContain(instruction));
        User.click(ui(() -> {
            pane.listing().setTopIndex(instruction);
            return Widgets.locate(pane.listing(), pane.listing().getOffsetAtLine(instruction) + 4);
        }));
        eventually(() -> assertThat(editor.selection().getText()).contains("+"));
    }

    @Test
    void theLlvmViewIsColouredAndCanBeOptimised() throws CoreException {
        edit(SOURCE);
        Pane llvm = Pane.show("llvmView");
        String plain = llvm.awaitCode("main.mg", "define");
        RGB keyword = PreferenceConverter.getColor(preferences, "colour.keyword");
        eventually(() -> assertThat(llvm.colours()).contains(keyword));
        Widgets.push(llvm.root(), "Optimised");
        eventually(() -> assertThat(llvm.listing().getText()).contains("define").isNotEqualTo(plain));
        Widgets.push(llvm.root(), "Optimised");
        eventually(() -> assertThat(llvm.listing().getText()).isEqualTo(plain));
    }

    @Test
    void theStagesViewShowsEachOtherStage() throws CoreException {
        // The sum is folded in every stage but MLIR.
        edit(SOURCE + "print [1] + [2]\n").caretAt("* b");
        Pane stages = Pane.show("stagesView");
        Combo choice = ui(() -> Widgets.first(stages.root(), Combo.class));
        var listings = new HashSet<String>();
        for (String stage : ui(choice::getItems)) {
            inUi(() -> Widgets.choose(choice, stage));
            listings.add(stages.awaitCode("main.mg", "blend"));
            Screenshots.take("stage " + stage);
        }
        assertThat(listings).hasSize(6);
    }

    @Test
    void theCodeCanBeSearchedAndCopied() throws CoreException {
        edit(SOURCE);
        Pane ptx = Pane.show("ptxView");
        ptx.awaitCode("main.mg", ".target");
        eventually(() -> assertThat(ptx.listing().setFocus()).isTrue());
        User.press("ctrl+f");
        Shell find = Widgets.awaitDialog("Find/Replace");
        User.type(".target");
        eventually(() -> assertThat(Widgets.first(find, Combo.class).getText()).isEqualTo(".target"));
        Widgets.push(find, "Find");
        eventually(() -> assertThat(ptx.listing().getSelectionText()).isEqualTo(".target"));
        Widgets.close(find, "Close");
        eventually(() -> assertThat(ptx.listing().isFocusControl()).isTrue());
        User.press("ctrl+c");
        Editor editor = Editor.open(write("notes.mg", ""));
        User.press("ctrl+v");
        editor.awaitText(".target");
    }
}
