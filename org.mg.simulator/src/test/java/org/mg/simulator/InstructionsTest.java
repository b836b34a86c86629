package org.mg.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Edges that the PTX ISA defines and C does not, with answers worked out from the ISA's text. */
class InstructionsTest {
    /** How to widen the result, by the letter of its register. */
    private static final Map<Character, String> WIDEN = Map.of(
            'p', "selp.u64 %d0, 1, 0, %p0;",
            'h', "cvt.u64.u16 %d0, %h0;",
            'r', "cvt.u64.u32 %d0, %r0;",
            'd', "");

    @ParameterizedTest
    @CsvSource(delimiterString = "->", textBlock = """
            shl.b32 %r0, 1, 32                                           -> r -> 0
            shl.b64 %d0, 1, 64                                           -> d -> 0
            shr.u64 %d0, -1, 64                                          -> d -> 0
            shr.s32 %r0, -8, 200                                         -> r -> ffffffff
            shr.s16 %h0, 0x8000, 3                                       -> h -> f000
            add.u32 %r1, 0xffffffff, 2; shr.u32 %r0, %r1, 1              -> r -> 0
            bfe.u32 %r0, 0xabcd1234, 28, 8                               -> r -> a
            bfe.s32 %r0, 0xabcd1234, 28, 8                               -> r -> fffffffa
            bfe.s32 %r0, 0x80000000, 40, 1                               -> r -> ffffffff
            bfe.s32 %r0, -1, 4, 0                                        -> r -> 0
            bfe.s64 %d0, 0x1800, 8, 4                                    -> d -> fffffffffffffff8
            bfe.u64 %d0, -1, 0, 64                                       -> d -> ffffffffffffffff
            bfi.b32 %r0, 0xfff, 0x12345678, 8, 8                         -> r -> 1234ff78
            bfi.b32 %r0, 0xfff, 0x12345678, 28, 8                        -> r -> f2345678
            bfi.b64 %d0, -1, 5, 64, 8                                    -> d -> 5
            bfind.u32 %r0, 0                                             -> r -> ffffffff
            bfind.s32 %r0, -9                                            -> r -> 3
            bfind.shiftamt.u64 %r0, 0x100                                -> r -> 37
            shf.l.wrap.b32 %r0, 0x89abcdef, 0x01234567, 40               -> r -> 23456789
            shf.l.clamp.b32 %r0, 0x89abcdef, 0x01234567, 40              -> r -> 89abcdef
            shf.r.wrap.b32 %r0, 0x89abcdef, 0x01234567, 40               -> r -> 6789abcd
            shf.r.clamp.b32 %r0, 0x89abcdef, 0x01234567, 40              -> r -> 1234567
            prmt.b32 %r0, 0x33221180, 0x77665544, 0x8f71                 -> r -> ff007711
            cnot.b32 %r0, 0                                              -> r -> 1
            mad.hi.s32 %r0, -2, 0x7fffffff, 3                            -> r -> 2
            mad.wide.s32 %d0, -2, 0x7fffffff, 0x100000000                -> d -> 2
            abs.s32 %r0, 0x80000000                                      -> r -> 80000000
            add.cc.u32 %r1, -1, 1; addc.cc.u32 %r1, 5, -1; addc.u32 %r0, 0, 0 -> r -> 1
            sub.cc.u64 %d1, 0, 1; subc.cc.u64 %d1, 5, 5; subc.u64 %d0, 9, 0   -> d -> 8
            cvt.rzi.s32.f64 %r0, 1e10                                    -> r -> 7fffffff
            cvt.rzi.u32.f64 %r0, -1.5                                    -> r -> 0
            cvt.rzi.u64.f64 %d0, 1e+30                                   -> d -> ffffffffffffffff
            cvt.rzi.s64.f64 %d0, 0d7FF8000000000000                      -> d -> 8000000000000000
            cvt.rzi.s32.f32 %r0, 0f7FC00000                              -> r -> 0
            cvt.rni.s32.f64 %r0, 2.5                                     -> r -> 2
            cvt.rmi.s32.f64 %r0, -2.5                                    -> r -> fffffffd
            cvt.rpi.s8.f64 %r0, -200.5                                   -> r -> ffffff80
            mov.b32 %r1, 0x1280; cvt.s32.s8 %r0, %r1                     -> r -> ffffff80
            min.f64 %d0, 0.0, -0.0                                       -> d -> 8000000000000000
            max.f64 %d0, -0.0, 0.0                                       -> d -> 0
            max.f64 %d0, 0d7FF8000000000000, -2.0                        -> d -> c000000000000000
            max.NaN.f32 %r0, 0fFFC00000, 0f40000000                      -> r -> 7fffffff
            min.NaN.f32 %r0, 0f40000000, 0f7FC00000                      -> r -> 7fffffff
            max.NaN.f32 %r0, 0f80000000, 0f00000000                      -> r -> 0
            min.NaN.f32 %r0, 0f00000000, 0f80000000                      -> r -> 80000000
            min.NaN.f32 %r0, 0f40000000, 0fC0400000                      -> r -> c0400000
            fma.rn.f32 %r0, 0f3F800001, 0f3F800001, 0fBF800002           -> r -> 28800000
            copysign.f64 %d0, -1.0, 2.0                                  -> d -> c000000000000000
            testp.finite.f64 %p0, 0d7FF0000000000000                     -> p -> 0
            setp.hi.u32 %p0, -1, 1                                       -> p -> 1
            setp.equ.f64 %p0, 0d7FF8000000000000, 1.0                    -> p -> 1
            setp.lt.s32 %p1|%p0, 1, 2                                    -> p -> 0
            mov.pred %p1, 0; setp.gt.and.s32 %p1|%p0, 1, 2, !%p1         -> p -> 1
            mov.pred %p0, -1; not.pred %p1, %p0; @!%p1 mov.pred %p0, 0   -> p -> 0
            mov.b64 {_, %r0}, 0x0123456789abcdef                         -> r -> 1234567
            mov.b16 %h1, -1; mov.b16 %h2, 2; mov.b64 %d0, {%h1, %h2, %h1, %h2} -> d -> 2ffff0002ffff
            mov.u32 %r0, 010; { .reg .b32 %r0; mov.u32 %r0, 1; } add.u32 %r0, %r0, 0b1U -> r -> 9
            st.global.u64 [%out], 7; atom.global.cas.b64 %d1, [%out], 7, 9; atom.global.max.u64 %d0, [%out], 0 -> d -> 9
            """)
    void givesWhatTheIsaSays(String instructions, char register, String bits) {
        Bench bench = new Bench(Bench.kernel(instructions + ";" + WIDEN.get(register) + "st.global.u64 [%out], %d0;"));
        long out = bench.device.allocate(8);
        bench.launch("k", 1, 1, out);
        assertThat(Long.toHexString(bench.longs(out, 1)[0])).isEqualTo(bits);
    }

    private static int[] lanesAfter(String body) {
        Bench bench = new Bench(Bench.kernel("""
                mov.u32 %r1, %laneid;
                mad.wide.u32 %out, %r1, 4, %out;
                """ + body));
        long out = bench.device.allocate(4 * 32);
        bench.launch("k", 1, 32, out);
        return bench.ints(out, 32);
    }

    @Test
    void lanesReconvergeWhereverTheBlocksLie() {
        assertThat(lanesAfter("""
                        bra loop;
                        join: activemask.b32 %r0; st.global.u32 [%out], %r0; ret;
                        rare: sub.u32 %r1, %r1, 2; bra latch;
                        loop: setp.gt.s32 %p0, %r1, 20; @%p0 bra rare;
                        latch: sub.u32 %r1, %r1, 1; setp.lt.s32 %p0, %r1, 0; @%p0 bra join; bra loop;
                        """)).containsOnly(-1);
    }

    @Test
    void aShuffleWaitsForLanesThatComeByAnotherWay() {
        // Half of the lanes reach the shuffle only on the second round of the loop.
        assertThat(lanesAfter("""
                        setp.lt.u32 %p0, %r1, 16;
                        again: @%p0 shfl.sync.bfly.b32 %r0, %r1, 16, 31, -1;
                        not.pred %p0, %p0;
                        @%p0 bra again;
                        st.global.u32 [%out], %r0;
                        """))
                .isEqualTo(IntStream.range(0, 32).map(lane -> lane ^ 16).toArray());
    }

    @Test
    void lanesThatHaveEndedDoNotVote() {
        assertThat(lanesAfter("""
                        st.global.u32 [%out], 0x3ff;
                        setp.ge.u32 %p0, %r1, 10;
                        @%p0 exit;
                        vote.sync.ballot.b32 %r0, !%p0, -1;
                        st.global.u32 [%out], %r0;
                        """)).containsOnly(0x3ff);
    }
}
