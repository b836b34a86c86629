/* Stockham's form of the mixed-radix transform. Each pass goes from one buffer to the other, and leaves its results in
 * order, so nothing is shuffled at the end. */
#include "stockham.h"

roots numerics_roots(worker *w, int64_t n) {
    roots unity = {n, take(w, n), take(w, n)};
    for (int64_t k = 0; k < n; k += LANES) {
        complex root = turned(__builtin_convertvector(lane_numbers() + k, vector), n);
        VECTOR(unity.re + k) = root.re;
        VECTOR(unity.im + k) = root.im;
    }
    return unity;
}

INLINE complex root(roots unity, int64_t k) {
    return (complex){unity.re[k], unity.im[k]};
}

INLINE complex plus(complex a, complex b) {
    return (complex){a.re + b.re, a.im + b.im};
}

INLINE complex minus(complex a, complex b) {
    return (complex){a.re - b.re, a.im - b.im};
}

/* Times -i. */
INLINE complex quarter_turned(complex a) {
    return (complex){a.im, -a.re};
}

INLINE void two_point(complex *a, complex *b) {
    complex sum = plus(*a, *b);
    *b = minus(*a, *b);
    *a = sum;
}

/* In place, on every `step`-th element. */
INLINE void four_point(complex *x, int step) {
    two_point(x, x + 2 * step);
    two_point(x + step, x + 3 * step);
    complex even = x[step], odd = quarter_turned(x[3 * step]);
    x[step] = x[2 * step];
    x[2 * step] = even;
    x[3 * step] = odd;
    two_point(x, x + 2 * step);
    two_point(x + step, x + 3 * step);
}

INLINE void eight_point(complex *x) {
    constexpr real half_root = 0.7071067811865476;
    four_point(x, 2);
    four_point(x + 1, 2);
    complex y[8];
    UNROLLED for (int k = 0; k < 4; k++) {
        complex odd = k < 2 ? x[2 * k + 1] : quarter_turned(x[2 * k + 1]);
        odd = k % 2 ? (complex){(odd.re + odd.im) * half_root, (odd.im - odd.re) * half_root} : odd;
        y[k] = plus(x[2 * k], odd);
        y[k + 4] = minus(x[2 * k], odd);
    }
    __builtin_memcpy(x, y, sizeof y);
}

/* Elements k and radix - k meet the same cosines, and opposite sines. */
INLINE void odd_point(complex *x, int radix, const real *cosines, const real *sines) {
    complex sums[GREATEST_RADIX / 2 + 1], differences[GREATEST_RADIX / 2 + 1], first = x[0];
    for (int k = 1; k <= radix / 2; k++) {
        sums[k] = plus(x[k], x[radix - k]);
        differences[k] = minus(x[k], x[radix - k]);
        x[0] = plus(x[0], sums[k]);
    }
    for (int u = 1; u <= radix / 2; u++) {
        complex even = first, odd = {-0.0, -0.0};
        for (int k = 1, at = u; k <= radix / 2; k++, at += at + u < radix ? u : u - radix) {
            even = (complex){even.re + cosines[at] * sums[k].re, even.im + cosines[at] * sums[k].im};
            odd = (complex){odd.re - sines[at] * differences[k].im, odd.im + sines[at] * differences[k].re};
        }
        x[u] = plus(even, odd);
        x[radix - u] = minus(even, odd);
    }
}

/* Splits each of `stride` interleaved transforms into `radix` shorter ones. */
INLINE void pass(roots unity, const complex *restrict from, complex *restrict to, int64_t stride, int radix) {
    int64_t part = unity.n / radix;
    real cosines[GREATEST_RADIX], sines[GREATEST_RADIX];
    for (int k = 0; k < radix; k++) {
        cosines[k] = unity.re[k * part];
        sines[k] = unity.im[k * part];
    }
    for (int64_t start = 0; start < part; start += stride) {
        for (int64_t i = 0; i < stride; i++) {
            complex x[GREATEST_RADIX];
            TINY_LOOP for (int k = 0; k < radix; k++) { x[k] = from[start + i + k * part]; }
            switch (radix) {
            case 2: two_point(x, x + 1); break;
            case 4: four_point(x, 1); break;
            case 8: eight_point(x); break;
            default: odd_point(x, radix, cosines, sines);
            }
            TINY_LOOP for (int k = 0; k < radix; k++) {
                to[radix * start + i + k * stride] = k == 0 || start == 0 ? x[k] : times(x[k], root(unity, k * start));
            }
        }
    }
}

static int next_radix(int64_t length) {
    if (length % 2 == 0) {
        return length % 8 == 0 && length % 32 != 16 ? 8 : length % 4 == 0 ? 4 : 2;
    }
    int radix = 3;
    while (length % radix != 0) {
        radix += 2;
    }
    return radix;
}

complex *numerics_stockham(roots unity, complex *x, complex *spare) {
    for (int64_t stride = 1; stride < unity.n;) {
        int radix = next_radix(unity.n / stride);
        /* The common radices get code of their own, with everything in registers. */
        switch (radix) {
        case 2: pass(unity, x, spare, stride, 2); break;
        case 3: pass(unity, x, spare, stride, 3); break;
        case 4: pass(unity, x, spare, stride, 4); break;
        case 5: pass(unity, x, spare, stride, 5); break;
        case 8: pass(unity, x, spare, stride, 8); break;
        default: pass(unity, x, spare, stride, radix);
        }
        complex *result = spare;
        spare = x;
        x = result;
        stride *= radix;
    }
    return x;
}
