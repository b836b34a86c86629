package org.mg.dsl.ui.server;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.Ui;

/**
 * A question that a view keeps asking, on the UI thread. One is under way at a time, and whatever is wanted meanwhile makes
 * one more, so that a dragged scroll bar or a growing curve cannot pile them up.
 */
public final class Fetch<T> {
    private final Supplier<CompletableFuture<T>> question;
    private final Consumer<T> onAnswer;
    private final Consumer<String> onFailure;
    private boolean isUnderWay;
    private boolean isWanted;
    private boolean isStopped;

    public Fetch(Supplier<CompletableFuture<T>> question, Consumer<T> onAnswer, Consumer<String> onFailure) {
        this.question = question;
        this.onAnswer = onAnswer;
        this.onFailure = onFailure;
    }

    public void again() {
        isWanted = true;
        if (!isUnderWay && !isStopped) {
            isUnderWay = true;
            isWanted = false;
            Answers.whenDone(question.get(), (answer, failure) -> Ui.later(() -> finish(answer, failure)));
        }
    }

    /** The view is closing. */
    public void stop() {
        isStopped = true;
    }

    private void finish(T answer, @Nullable Throwable failure) {
        if (isStopped) {
            return;
        } else if (failure == null) {
            onAnswer.accept(answer);
        } else {
            onFailure.accept(ServerException.describe(failure));
        }
        isUnderWay = false;
        if (isWanted) {
            again();
        }
    }
}
