package org.mg.dsl.ui.documents;

import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.server.Answers;
import org.mg.dsl.ui.server.ServerException;

/**
 * Asks the server from the UI thread, and hands the answer back on it. An answer is dropped when the text has changed
 * since, and a new question cancels the one before.
 */
public final class Query {
    private final Consumer<String> onFailure;
    private @Nullable CompletableFuture<?> pending;
    private int cancellations;

    public Query(Consumer<String> onFailure) {
        this.onFailure = onFailure;
    }

    /** For a command that the user gave: a failure shows in the status line. */
    public static Query reporting() {
        return new Query(Ui::showStatus);
    }

    /** For a background refresh: a failure is ignored, since the refresh runs again when the server is back. */
    public static Query silent() {
        return new Query(failure -> {});
    }

    public <T> void ask(MgDocument document, DocumentRequest<T> request, BiConsumer<Lines, T> onAnswer) {
        cancel();
        Snapshot asked = document.snapshot();
        CompletableFuture<T> answer = document.ask(request);
        pending = answer;
        int cancellationsBefore = cancellations;
        Answers.whenDone(
                answer,
                (value, failure) -> Ui.later(() -> {
                    if (cancellations != cancellationsBefore || !document.isCurrent(asked)) {
                        return;
                    }
                    if (failure == null) {
                        onAnswer.accept(asked.lines(), value);
                    } else {
                        onFailure.accept(ServerException.describe(failure));
                    }
                }));
    }

    public void cancel() {
        cancellations++;
        if (pending != null) {
            pending.cancel(true);
            pending = null;
        }
    }
}
