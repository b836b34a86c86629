package org.mg.dsl.ui.generate;

import java.util.List;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.resources.IFile;
import org.eclipse.ui.handlers.HandlerUtil;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.documents.WorkspaceFiles;
import org.mg.dsl.ui.views.ViewStage;

/** Generate PTX and Generate LLVM IR, for the selected files or the active editor. */
public abstract class Generate extends AbstractHandler {
    private final ViewStage stage;
    private final String extension;

    public static final class Ptx extends Generate {
        public Ptx() {
            super(ViewStage.PTX, "ptx");
        }
    }

    public static final class Llvm extends Generate {
        public Llvm() {
            super(ViewStage.LLVM, "ll");
        }
    }

    private Generate(ViewStage stage, String extension) {
        this.stage = stage;
        this.extension = extension;
    }

    @Override
    public final @Nullable Object execute(ExecutionEvent event) {
        List<IFile> sources =
                WorkspaceFiles.chosen(HandlerUtil.getCurrentSelection(event), HandlerUtil.getActiveEditor(event));
        if (sources.isEmpty()) {
            Ui.showError("Generate " + stage.label(), "Open or select a Mountain Goat file that is in a project.");
        } else {
            new GenerateJob(sources, stage, extension).schedule();
        }
        return null;
    }
}
