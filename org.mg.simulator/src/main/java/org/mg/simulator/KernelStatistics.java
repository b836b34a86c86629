package org.mg.simulator;

import java.util.List;
import org.mg.simulator.machine.Counters;
import org.mg.simulator.machine.Traffic;

/**
 * What all the launches of a kernel did. These are counts, and say nothing of time.
 *
 * @param multiplyAdds the {@code fma} instructions that threads executed
 */
public record KernelStatistics(
        String kernel,
        long launches,
        long warpInstructions,
        long multiplyAdds,
        Global globalRead,
        Global globalWritten,
        Shared sharedRead,
        Shared sharedWritten) {

    /**
     * Traffic in global memory.
     *
     * @param bytes what the threads asked for, each counting by itself
     * @param sectors the 32-byte sectors that each instruction of a warp touched, added up
     * @param fewestSectors how many would have held the same distinct bytes
     */
    public record Global(long bytes, long sectors, long fewestSectors) {
        /** 1 when no sector was touched needlessly. */
        public double coalescing() {
            return sectors == 0 ? 1 : (double) fewestSectors / sectors;
        }

        Global plus(Global other) {
            return new Global(bytes + other.bytes, sectors + other.sectors, fewestSectors + other.fewestSectors);
        }
    }

    /**
     * Traffic in shared memory.
     *
     * @param values counted for each thread and each element of a vector
     * @param bankConflicts the extra passes that requests needed, where lanes wanted different words of one bank
     */
    public record Shared(long values, long bytes, long bankConflicts) {
        Shared plus(Shared other) {
            return new Shared(values + other.values, bytes + other.bytes, bankConflicts + other.bankConflicts);
        }
    }

    static KernelStatistics of(String kernel, Counters counters) {
        return new KernelStatistics(
                kernel,
                counters.launches,
                counters.warpInstructions,
                counters.multiplyAdds,
                global(counters.reads),
                global(counters.writes),
                shared(counters.reads),
                shared(counters.writes));
    }

    private static Global global(Traffic traffic) {
        return new Global(traffic.globalBytes, traffic.sectors, traffic.fewestSectors);
    }

    private static Shared shared(Traffic traffic) {
        return new Shared(traffic.sharedValues, traffic.sharedBytes, traffic.bankConflicts);
    }

    public static KernelStatistics total(List<KernelStatistics> kernels) {
        return kernels.stream().reduce(of("total", new Counters()), KernelStatistics::plus);
    }

    /** The text for {@code --stats}: a row for each kernel, and their total. */
    public static String table(List<KernelStatistics> kernels) {
        return StatisticsTable.of(kernels);
    }

    private KernelStatistics plus(KernelStatistics other) {
        return new KernelStatistics(
                kernel,
                launches + other.launches,
                warpInstructions + other.warpInstructions,
                multiplyAdds + other.multiplyAdds,
                globalRead.plus(other.globalRead),
                globalWritten.plus(other.globalWritten),
                sharedRead.plus(other.sharedRead),
                sharedWritten.plus(other.sharedWritten));
    }
}
