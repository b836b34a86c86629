/* The most that one core can do: independent multiply-adds in registers. */
#include <stdio.h>
#include <time.h>

#ifdef __AVX512F__
enum { LANES = 8 };
#else
enum { LANES = 4 };
#endif
enum { SUMS = 12, STEPS = 5000000, RUNS = 20 };

typedef double vector __attribute__((vector_size(8 * LANES)));

int main(void) {
    volatile double opaque = 0.5;
    double best = 0;
    for (int run = 0; run < RUNS; run++) {
        vector factor = (vector){0} + opaque, sums[SUMS];
        for (int i = 0; i < SUMS; i++) {
            sums[i] = factor + opaque;
        }
        clock_t start = clock();
        for (int step = 0; step < STEPS; step++) {
#pragma GCC unroll 12
            for (int i = 0; i < SUMS; i++) {
                sums[i] = sums[i] * factor + factor;
            }
        }
        double rate = 2.0 * LANES * SUMS * STEPS * CLOCKS_PER_SEC / (double)(clock() - start);
        best = rate > best ? rate : best;
        for (int i = 0; i < SUMS; i++) {
            factor += sums[i];
        }
        opaque = factor[0] + factor[LANES - 1] > 0 ? 0.5 : 0.25;
    }
    printf("peak of one core: %.1f GFLOP/s\n", best / 1e9);
}
