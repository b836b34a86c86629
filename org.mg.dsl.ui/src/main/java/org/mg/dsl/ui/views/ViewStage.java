package org.mg.dsl.ui.views;

import java.util.Locale;
import org.mg.dsl.ui.Settings;
import org.mg.dsl.ui.documents.DocumentRequest;
import org.mg.dsl.ui.server.MgServer;
import org.mg.dsl.ui.syntax.Lexicon;

/** A compiler stage that the server can show. Its name in lower case is the one in {@code mg/view}. */
public enum ViewStage {
    MG("Tensor operations", Lexicon.IR),
    STRUCTURED("Structured kernels", Lexicon.IR),
    LOOPS("CPU loops", Lexicon.IR),
    GPU("GPU kernels", Lexicon.IR),
    ASM("CPU assembly", Lexicon.ASSEMBLY),
    MLIR("MLIR", Lexicon.IR),
    LLVM("LLVM IR", Lexicon.LLVM),
    PTX("PTX", Lexicon.ASSEMBLY);

    private final String label;
    private final Lexicon lexicon;

    ViewStage(String label, Lexicon lexicon) {
        this.label = label;
        this.lexicon = lexicon;
    }

    public String label() {
        return label;
    }

    public DocumentRequest<MgServer.View> request(boolean optimized) {
        var options = new MgServer.ViewOptions(Settings.architecture(), optimized);
        return (server, text) ->
                server.view(new MgServer.ViewParams(text.id(), name().toLowerCase(Locale.ROOT), options));
    }

    Lexicon lexicon() {
        return lexicon;
    }
}
