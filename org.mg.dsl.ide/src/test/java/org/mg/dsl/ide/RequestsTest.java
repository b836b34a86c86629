package org.mg.dsl.ide;

import static com.google.common.util.concurrent.Uninterruptibles.awaitUninterruptibly;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RequestsTest {
    private final Requests requests = new Requests(/* workspace= */ null, 1);
    private final CountDownLatch working = new CountDownLatch(1);
    private final CountDownLatch mayFinish = new CountDownLatch(1);

    @AfterEach
    void close() {
        requests.close();
    }

    /** Its work notes whether it was interrupted. */
    private CompletableFuture<Boolean> requestUnderWay(CompletableFuture<Boolean> wasInterrupted) {
        CompletableFuture<Boolean> request = requests.run(() -> {
            working.countDown();
            awaitUninterruptibly(mayFinish);
            return wasInterrupted.complete(Thread.currentThread().isInterrupted());
        });
        awaitUninterruptibly(working);
        return request;
    }

    @Test
    void cancellingInterruptsTheWork() {
        CompletableFuture<Boolean> wasInterrupted = new CompletableFuture<>();
        requestUnderWay(wasInterrupted).cancel(true);
        mayFinish.countDown();
        assertThat(wasInterrupted.join()).isTrue();
    }

    /** The work ends in the middle of the cancellation, so that its thread gets to send the response. */
    @Test
    void cancellingNeverInterruptsTheResponse() {
        CountDownLatch sending = new CountDownLatch(1);
        CountDownLatch cancelled = new CountDownLatch(1);
        CompletableFuture<Boolean> request = requestUnderWay(new CompletableFuture<>());
        CompletableFuture<Boolean> sendingWasInterrupted = request.handle((_, _) -> {
            sending.countDown();
            awaitUninterruptibly(cancelled);
            return Thread.currentThread().isInterrupted();
        });
        // The action that was added last runs first.
        var _ = request.whenComplete((_, _) -> {
            mayFinish.countDown();
            awaitUninterruptibly(sending);
        });
        request.cancel(true);
        cancelled.countDown();
        assertThat(sendingWasInterrupted.join()).isFalse();
    }
}
