package org.mg.codegen.backend.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ArenaTest {
    @Test
    void liveBlocksNeverOverlapAndRoomIsReused() {
        Random random = new Random(3);
        Arena arena = new Arena();
        List<long[]> live = new ArrayList<>();
        for (int step = 0; step < 5000; step++) {
            if (live.size() == 10 || (!live.isEmpty() && random.nextBoolean())) {
                long[] block = live.remove(random.nextInt(live.size()));
                arena.free(block[0], block[1]);
            } else {
                long length = random.nextInt(100);
                long start = arena.allocate(length);
                assertThat(live).noneMatch(other -> start < other[0] + other[1] && other[0] < start + length);
                assertThat(start + length).isLessThanOrEqualTo(arena.size());
                live.add(new long[] {start, length});
            }
        }
        assertThat(arena.size()).isLessThan(1500);
    }
}
