/* Fourier transforms of one length side by side, one in each lane of a vector. */
#pragma once

#include "numerics.h"

/* A length with a greater prime factor is not for these. */
enum { GREATEST_RADIX = 61 };

typedef struct {
    vector re, im;
} complex;

enum { COMPLEX_ELEMENTS = 2 * LANES };

INLINE complex times(complex a, complex b) {
    return (complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

/* exp(-2 pi i steps / per_turn), for whole numbers of steps. The nearest quarter turn is taken off exactly, which
 * leaves at most pi/4 for the Taylor series. */
INLINE complex turned(vector steps, int64_t per_turn) {
    constexpr real to_whole = 0x1.8p52, quarter_turn = 1.5707963267948966;
    vector shifted = steps * (4 / (real)per_turn) + to_whole;
    vector angle = (4 * steps - (shifted - to_whole) * (real)per_turn) * (quarter_turn / (real)per_turn);
    vector square = angle * angle, sine = 1, cosine = 1;
    UNROLLED for (int k = 16; k > 0; k -= 2) {
        sine = 1 - square * (1.0 / (k * (k + 1))) * sine;
        cosine = 1 - square * (1.0 / (k * (k - 1))) * cosine;
    }
    sine *= angle;
    whole_vector is_odd = ((whole_vector)shifted & 1) != 0, sign = ((whole_vector)shifted & 2) << 62;
    return (complex){(vector)(CHOSEN(is_odd, -sine, cosine) ^ sign), (vector)(CHOSEN(is_odd, -cosine, -sine) ^ sign)};
}

/* The n-th roots of unity, clockwise. */
typedef struct {
    int64_t n;
    real *re, *im;
} roots;

/* It takes twice room_for(n). */
roots numerics_roots(worker *w, int64_t n);

/* Transforms `x` with the help of a spare buffer, and gives the one of the two that holds the result. */
complex *numerics_stockham(roots unity, complex *x, complex *spare);
