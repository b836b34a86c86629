/* Matrices with strides, and the steps that the factorisations are made of. */
#pragma once

#include "numerics.h"

typedef struct {
    real *data;
    int64_t rows, columns, row_step, column_step;
} matrix;

INLINE real *at(matrix a, int64_t row, int64_t column) {
    return a.data + row * a.row_step + column * a.column_step;
}

/* One item of an operand or a result. */
INLINE matrix matrix_of(worker w, int position, int64_t item, int64_t rows, int64_t columns) {
    return (matrix){tensor(w, position, item), rows, columns, columns, 1};
}

INLINE matrix block(matrix a, int64_t row, int64_t column, int64_t rows, int64_t columns) {
    return (matrix){at(a, row, column), rows, columns, a.row_step, a.column_step};
}

/* All that lies below and to the right. */
INLINE matrix corner(matrix a, int64_t row, int64_t column) {
    return block(a, row, column, a.rows - row, a.columns - column);
}

INLINE matrix transposed(matrix a) {
    return (matrix){a.data, a.columns, a.rows, a.column_step, a.row_step};
}

/* Rows are whole cache lines, and never a large power of two apart, where they would fight over the same cache sets. */
INLINE int64_t row_room(int64_t columns) {
    return room_for(columns) + (room_for(columns) % 64 == 0 ? 8 : 0);
}

INLINE int64_t matrix_room(int64_t rows, int64_t columns) {
    return rows * (room_for(columns) + 8);
}

INLINE matrix take_matrix(worker *w, int64_t rows, int64_t columns) {
    return (matrix){take(w, rows * row_room(columns)), rows, columns, row_room(columns), 1};
}

/* Calls an inline function whose last argument is a size. Each tiny size gets code of its own, in which loops unroll:
 * in a batch of such matrices, their counting and branching would be most of the time. */
enum { TINY = 8 };
#define FOR_TINY_SIZES(function, size, ...)                                                                            \
    switch (size) {                                                                                                    \
    case 2: function(__VA_ARGS__, 2); break;                                                                           \
    case 3: function(__VA_ARGS__, 3); break;                                                                           \
    case 4: function(__VA_ARGS__, 4); break;                                                                           \
    case 5: function(__VA_ARGS__, 5); break;                                                                           \
    case 6: function(__VA_ARGS__, 6); break;                                                                           \
    case 7: function(__VA_ARGS__, 7); break;                                                                           \
    case 8: function(__VA_ARGS__, 8); break;                                                                           \
    default: function(__VA_ARGS__, size);                                                                              \
    }

/* In the units of mgrt_parallel. */
INLINE double product_work(int64_t m, int64_t n, int64_t k) {
    return 0.2 * (double)m * (double)n * (double)k;
}

INLINE real total(vector v) {
    UNROLLED for (int round = 1; round <= __builtin_ctz(LANES); round++) {
        v += __builtin_shufflevector(v, lane_numbers() ^ (LANES >> round));
    }
    return v[0];
}

INLINE real dot(const real *a, const real *b, int64_t count) {
    vector sums[4] = {};
    int64_t i = 0;
    for (; i + 4 * LANES <= count; i += 4 * LANES) {
        UNROLLED for (int j = 0; j < 4; j++) { sums[j] += VECTOR(a + i + j * LANES) * VECTOR(b + i + j * LANES); }
    }
    for (; i + LANES <= count; i += LANES) {
        sums[0] += VECTOR(a + i) * VECTOR(b + i);
    }
    real sum = i == 0 ? 0 : total((sums[0] + sums[1]) + (sums[2] + sums[3]));
    for (; i < count; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

/* to += factor * from */
INLINE void add_multiple(real *restrict to, real factor, const real *restrict from, int64_t count) {
    int64_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        VECTOR(to + i) += factor * VECTOR(from + i);
    }
    SCALAR_LOOP for (; i < count; i++) {
        to[i] += factor * from[i];
    }
}

INLINE void scale(real *x, real factor, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        x[i] *= factor;
    }
}

/* A zero stays +0. */
INLINE void negate(real *x, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        x[i] = 0 - x[i];
    }
}

INLINE void swap(real *a, real *b, int64_t count) {
    int64_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        vector first = VECTOR(a + i);
        VECTOR(a + i) = VECTOR(b + i);
        VECTOR(b + i) = first;
    }
    SCALAR_LOOP for (; i < count; i++) {
        real first = a[i];
        a[i] = b[i];
        b[i] = first;
    }
}

/* matrix.c. A matrix that is written has contiguous rows. */

/* The greatest magnitude, or NaN if there is one. */
real numerics_greatest(const real *x, int64_t count);
/* With `diagonal` on the diagonal, and `elsewhere` elsewhere. */
void numerics_fill(matrix a, real diagonal, real elsewhere);
void numerics_copy(worker w, matrix to, matrix from);
/* The upper triangle gets that of the mean of a square matrix and its transpose, and what lies below may get it too. */
void numerics_symmetrise(worker w, matrix to, matrix from, bool whole);
/* c = scale * a @ b, or that added to c. */
void numerics_multiply(worker w, matrix c, bool adds, real scale, matrix a, matrix b);

/* triangular.c. Solves in the place of `b`, with one triangle of `a`. It takes room_for(a.rows). */
typedef enum { LOWER = 0, UPPER = 1, UNIT_DIAGONAL = 2 } triangle;
void numerics_substitute(worker w, matrix a, triangle part, matrix b);
