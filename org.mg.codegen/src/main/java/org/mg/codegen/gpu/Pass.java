package org.mg.codegen.gpu;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.mg.codegen.loops.Val;

/**
 * One GPU kernel, and how it is launched.
 *
 * @param purpose a few words for its header comment
 * @param threads in each block
 * @param needsRegisters whether to stop the assembler from spilling some, as it would to fit more blocks at once
 * @param jobs what the blocks share out; with none there is no launch
 */
record Pass(String purpose, int threads, boolean needsRegisters, Amount jobs, Consumer<Threads> body) {
    /** A pass in which one thread takes each item. */
    static Pass overItems(String purpose, Amount items, BiConsumer<Threads, Val> body) {
        int size =
                items.isAtMost(Threads.BLOCK) ? (int) Math.max(1, items.fixed().orElseThrow()) : Threads.BLOCK;
        return new Pass(
                purpose,
                size,
                false,
                items.divideUp(size),
                threads -> threads.eachThread(items, item -> body.accept(threads, item)));
    }

    /** A pass in which one block takes each job. */
    static Pass overJobs(String purpose, int size, Amount jobs, BiConsumer<Threads, Val> body) {
        return new Pass(
                purpose, size, false, jobs, threads -> threads.eachBlock(jobs, job -> body.accept(threads, job)));
    }

    Amount blocks() {
        return jobs.min(Amount.of(Threads.MAX_BLOCKS));
    }
}
