package org.mg.dsl.ide;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.util.DeepStack;

/** Answers requests beside the checking threads, so that none delays diagnostics. Cancelling one interrupts it. */
final class Requests {
    private final Workspace workspace;
    private final ExecutorService threads;

    Requests(Workspace workspace, int threads) {
        this.workspace = workspace;
        this.threads = Executors.newFixedThreadPool(threads, DeepStack::newThread);
    }

    /** Answers for the text as it is now. For a document that is not open, the answer is null. */
    <T extends @Nullable Object> CompletableFuture<T> about(
            TextDocumentIdentifier id, BiFunction<Document, Analysis, T> answer) {
        return workspace
                .file(id.getUri())
                .map(file -> {
                    Document document = file.document();
                    return run(file.analysis(document), analysis -> answer.apply(document, analysis.get()));
                })
                .orElseGet(() -> CompletableFuture.completedFuture(null));
    }

    <T extends @Nullable Object> CompletableFuture<T> about(TextDocumentIdentifier id, Function<Analysis, T> answer) {
        return about(id, (_, analysis) -> answer.apply(analysis));
    }

    <T extends @Nullable Object> CompletableFuture<T> at(
            TextDocumentPositionParams place, BiFunction<Analysis, Integer, T> answer) {
        return about(
                place.getTextDocument(),
                analysis -> answer.apply(analysis, Positions.offset(analysis.file(), place.getPosition())));
    }

    <T extends @Nullable Object> CompletableFuture<T> run(Supplier<T> answer) {
        return run(CompletableFuture.completedFuture(answer), Supplier::get);
    }

    /** Takes a thread only once the input is there, so that requests that wait for a slow file leave room for others. */
    private <I, T extends @Nullable Object> CompletableFuture<T> run(
            CompletableFuture<I> input, Function<I, T> answer) {
        CompletableFuture<T> result = new CompletableFuture<>();
        // Completing the result writes the response, which waits until the task is past being interrupted.
        FutureTask<T> task = new FutureTask<>(() -> answer.apply(DeepStack.await(input))) {
            @Override
            protected void done() {
                switch (state()) {
                    case SUCCESS -> result.complete(resultNow());
                    case FAILED -> result.completeExceptionally(exceptionNow());
                    case CANCELLED, RUNNING -> {}
                }
            }
        };
        var _ = input.whenComplete((_, _) -> threads.execute(task));
        var _ = result.whenComplete((_, _) -> {
            if (result.isCancelled()) {
                task.cancel(true);
            }
        });
        return result;
    }

    static ResponseErrorException refusal(ResponseErrorCode code, String message) {
        return new ResponseErrorException(new ResponseError(code, message, null));
    }

    void close() {
        threads.shutdownNow();
    }
}
