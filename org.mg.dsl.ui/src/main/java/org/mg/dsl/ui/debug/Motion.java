package org.mg.dsl.ui.debug;

import java.util.concurrent.CompletableFuture;
import org.eclipse.debug.core.DebugEvent;
import org.eclipse.lsp4j.debug.ContinueArguments;
import org.eclipse.lsp4j.debug.NextArguments;
import org.eclipse.lsp4j.debug.ReverseContinueArguments;
import org.eclipse.lsp4j.debug.StepBackArguments;
import org.eclipse.lsp4j.debug.StepInArguments;
import org.eclipse.lsp4j.debug.StepOutArguments;

/** The ways in which a stopped program goes on. */
enum Motion {
    RESUME(DebugEvent.CLIENT_REQUEST),
    STEP_INTO(DebugEvent.STEP_INTO),
    STEP_OVER(DebugEvent.STEP_OVER),
    STEP_RETURN(DebugEvent.STEP_RETURN),
    STEP_BACK(DebugEvent.STEP_OVER),
    REVERSE_CONTINUE(DebugEvent.CLIENT_REQUEST);

    private final int detail;

    Motion(int detail) {
        this.detail = detail;
    }

    /** Of Eclipse's event. */
    int detail() {
        return detail;
    }

    CompletableFuture<Void> request(MgDebugger adapter) {
        return switch (this) {
            case RESUME -> adapter.continue_(new ContinueArguments()).thenAccept(response -> {});
            case STEP_INTO -> adapter.stepIn(new StepInArguments());
            case STEP_OVER -> adapter.next(new NextArguments());
            case STEP_RETURN -> adapter.stepOut(new StepOutArguments());
            case STEP_BACK -> adapter.stepBack(new StepBackArguments());
            case REVERSE_CONTINUE -> adapter.reverseContinue(new ReverseContinueArguments());
        };
    }
}
