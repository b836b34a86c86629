package org.mg.dsl.ide;

import com.google.common.util.concurrent.MoreExecutors;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.query.Analysis;

/**
 * A file that is open in the editor. Edits apply at once. A thread of its own does the checking, so that a slow file holds
 * up no other, and skips the versions that typing has already replaced.
 */
final class OpenFile {
    /** Told of each new analysis of a document, on its checking thread. */
    interface Listener {
        void checked(Document document, Analysis analysis, boolean inputsChanged);

        void failed(Document document, Throwable failure);

        void closed(String uri);
    }

    private record Checked(Document document, Analysis analysis) {}

    private final Executor checker;
    private final Listener listener;
    private final FrontEnd.Sources sources;
    private final AtomicBoolean inputsChanged = new AtomicBoolean();
    private volatile Document document;
    private volatile InputStamps inputs;

    /** Only the checking thread touches this. */
    private @Nullable Checked latest;

    /** Guards the listener's calls, so that none follows that of {@link #close}. */
    private boolean isOpen = true;

    OpenFile(Document document, Executor threads, FrontEnd.Sources sources, Listener listener) {
        this.document = document;
        this.checker = MoreExecutors.newSequentialExecutor(threads);
        this.sources = sources;
        this.listener = listener;
        this.inputs = new InputStamps(sources);
    }

    Document document() {
        return document;
    }

    void change(Document edited) {
        document = edited;
        check();
    }

    boolean reads(Path file) {
        return inputs.include(file);
    }

    boolean hasStaleInputs() {
        return !inputsChanged.get() && inputs.haveChanged();
    }

    void rereadInputs() {
        inputsChanged.set(true);
        check();
    }

    /** A failure is reported, and the next check starts afresh. */
    private void check() {
        checker.execute(() -> {
            try {
                update();
            } catch (RuntimeException | VirtualMachineError failure) {
                latest = null;
                tell(() -> listener.failed(document, failure));
            }
        });
    }

    /** The analysis of this very version, even if typing has gone on since. */
    CompletableFuture<Supplier<Analysis>> analysis(Document version) {
        return CompletableFuture.supplyAsync(this::update, checker)
                .thenApply(checked -> () ->
                        checked.document.equals(version) ? checked.analysis : checked.analysis.with(version.file()));
    }

    private Checked update() {
        Document version = document;
        boolean rereads = inputsChanged.getAndSet(false) || inputs.haveChanged();
        if (latest != null && !rereads && latest.document.equals(version)) {
            return latest;
        }
        if (latest == null || rereads) {
            inputs = new InputStamps(sources);
        }
        Analysis analysis = latest == null
                ? Analysis.of(version.file(), inputs)
                : rereads
                        ? latest.analysis.withNewInputs(version.file(), inputs)
                        : latest.analysis.with(version.file());
        latest = new Checked(version, analysis);
        tell(() -> listener.checked(version, analysis, rereads));
        return latest;
    }

    private synchronized void tell(Runnable news) {
        if (isOpen) {
            news.run();
        }
    }

    synchronized void close() {
        isOpen = false;
        listener.closed(document.uri());
    }
}
