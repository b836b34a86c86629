package org.mg.simulator.machine;

import java.util.Arrays;

/** Counts a kernel's reads, or its writes. A request is one instruction of one warp, of the same size in each lane. */
public final class Traffic {
    private static final int SECTOR_BYTES = 32;
    private static final int BANKS = 32;
    private static final int BANK_BYTES = 4;

    public long globalBytes;
    public long sectors;
    public long fewestSectors;
    public long sharedValues;
    public long sharedBytes;
    public long bankConflicts;

    private final long[] scratch = new long[Warp.SIZE];
    private final int[] depths = new int[BANKS];

    public void countGlobal(long[] addresses, int lanes, int bytes) {
        int count = sort(addresses, lanes);
        int distinct = 1;
        sectors++;
        for (int i = 1; i < count; i++) {
            distinct += scratch[i] == scratch[i - 1] ? 0 : 1;
            sectors += (scratch[i] ^ scratch[i - 1]) < SECTOR_BYTES ? 0 : 1;
        }
        globalBytes += (long) count * bytes;
        fewestSectors += Math.ceilDiv(distinct * bytes, SECTOR_BYTES);
    }

    /**
     * Counts bank conflicts. Shared memory serves 128 bytes at a time, so accesses of 8 or 16 bytes are served half or
     * a quarter of a warp at a time.
     */
    public void countShared(long[] addresses, int lanes, int bytes, int values) {
        sharedValues += (long) Integer.bitCount(lanes) * values;
        sharedBytes += (long) Integer.bitCount(lanes) * bytes;
        int unit = Math.max(bytes, BANK_BYTES);
        int together = BANKS * BANK_BYTES / unit;
        int shift = Integer.numberOfTrailingZeros(unit);
        for (int first = 0; first < Warp.SIZE; first += together) {
            int part = lanes & ((Warp.ALL >>> -together) << first);
            if (hasConflict(addresses, part, shift, together)) {
                bankConflicts += deepestBank(addresses, part, shift, together) - 1;
            }
        }
    }

    private boolean hasConflict(long[] addresses, int lanes, int shift, int banks) {
        int busy = 0;
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
            long unit = addresses[Integer.numberOfTrailingZeros(rest)] >> shift;
            int bank = (int) unit & (banks - 1);
            if ((busy & (1 << bank)) != 0 && scratch[bank] != unit) {
                return true;
            }
            busy |= 1 << bank;
            scratch[bank] = unit;
        }
        return false;
    }

    private int deepestBank(long[] addresses, int lanes, int shift, int banks) {
        int count = sort(addresses, lanes);
        int deepest = 0;
        Arrays.fill(depths, 0);
        for (int i = 0; i < count; i++) {
            if (i == 0 || scratch[i] >> shift != scratch[i - 1] >> shift) {
                deepest = Math.max(deepest, ++depths[(int) (scratch[i] >> shift) & (banks - 1)]);
            }
        }
        return deepest;
    }

    /**
     * Sorts the active lanes' addresses into the scratch array. Insertion sort suits them: most are in order already.
     */
    private int sort(long[] addresses, int lanes) {
        int count = 0;
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
            long address = addresses[Integer.numberOfTrailingZeros(rest)];
            int place = count++;
            for (; place > 0 && scratch[place - 1] > address; place--) {
                scratch[place] = scratch[place - 1];
            }
            scratch[place] = address;
        }
        return count;
    }
}
