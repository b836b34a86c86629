package org.mg.dsl.ui.server;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.eclipse.core.runtime.ILog;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.services.LanguageClient;
import org.mg.dsl.ui.Ui;

/** Receives the server's notifications: diagnostics, changed hints, log entries and messages for the user. */
record Notifications(Consumer<PublishDiagnosticsParams> onDiagnostics, Runnable onHintsChanged)
        implements LanguageClient {
    @Override
    public CompletableFuture<Void> refreshInlayHints() {
        onHintsChanged.run();
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void publishDiagnostics(PublishDiagnosticsParams diagnostics) {
        onDiagnostics.accept(diagnostics);
    }

    @Override
    public void logMessage(MessageParams message) {
        if (message.getType() == MessageType.Error) {
            ILog.get().error("mgc lsp: " + message.getMessage());
        }
    }

    @Override
    public void showMessage(MessageParams message) {
        Ui.later(() -> Ui.showStatus(message.getMessage()));
    }

    @Override
    public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams request) {
        showMessage(request);
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void telemetryEvent(Object event) {}
}
