package org.mg.dsl.program;

import java.util.Locale;
import org.mg.dsl.source.Span;

/** Counts the operations of a whole program, so that one that is too large is refused before the heap is full. */
public final class OperationBudget {
    private static final long LIMIT = 10_000_000;

    /** Enough to get as far as the refusal. Compiling an operation takes more. */
    private static final long BYTES_EACH = 320;

    private final long heapBytes;
    private final long allowed;
    private long spent;

    public OperationBudget() {
        this(Runtime.getRuntime().maxMemory());
    }

    public OperationBudget(long heapBytes) {
        this.heapBytes = heapBytes;
        this.allowed = Math.min(LIMIT, heapBytes / BYTES_EACH);
    }

    /** Counts one more, and refuses it if it is one too many. */
    public void spend(Span span) {
        if (++spent > allowed) {
            throw refusal(span);
        }
    }

    /** How many more it allows. */
    public long left() {
        return allowed - spent;
    }

    /** Refuses now, if so many more are certain to follow and would be too many. */
    public void expect(long operations, Span span) {
        if (operations > left()) {
            throw refusal(span);
        }
    }

    private LimitException refusal(Span span) {
        if (allowed == LIMIT) {
            return new LimitException(span, "the program is past the limit of 10 million operations");
        }
        String message = String.format(
                Locale.ROOT,
                "the program is past the limit of %,d operations, for a Java heap of %,d MiB",
                allowed,
                heapBytes >> 20);
        return new LimitException(span, message).hint("MGC_JAVA_OPTS=-Xmx4g allows 10 million");
    }
}
