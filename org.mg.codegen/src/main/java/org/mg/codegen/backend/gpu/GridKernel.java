package org.mg.codegen.backend.gpu;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.mg.codegen.backend.loops.Val;

/**
 * One GPU kernel, and how it is launched.
 *
 * @param purpose a few words for its header comment
 * @param threads in each block
 * @param needsRegisters whether to stop the assembler from spilling some, as it would to fit more blocks at once
 * @param jobs what the blocks share out; with none there is no launch
 */
record GridKernel(String purpose, int threads, boolean needsRegisters, SizeFormula jobs, Consumer<Threads> body) {
    /** A pass in which one thread takes each item. */
    static GridKernel overItems(String purpose, SizeFormula items, BiConsumer<Threads, Val> body) {
        int size =
                items.isAtMost(Threads.BLOCK) ? (int) Math.max(1, items.fixed().orElseThrow()) : Threads.BLOCK;
        return new GridKernel(
                purpose,
                size,
                false,
                items.divideUp(size),
                threads -> threads.eachThread(items, item -> body.accept(threads, item)));
    }

    /** A pass in which one block takes each job. */
    static GridKernel overJobs(String purpose, int size, SizeFormula jobs, BiConsumer<Threads, Val> body) {
        return new GridKernel(
                purpose, size, false, jobs, threads -> threads.eachBlock(jobs, job -> body.accept(threads, job)));
    }

    SizeFormula blocks() {
        return jobs.min(SizeFormula.of(Threads.MAX_BLOCKS));
    }
}
