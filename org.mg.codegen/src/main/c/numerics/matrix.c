/* Copies and products of matrices, shared among threads. */
#include "matrix.h"

/* A part of a product is whole register tiles. */
enum { TILE_ROWS = 6, TILE_COLUMNS = 4 * LANES };

real numerics_greatest(const real *x, int64_t count) {
    /* Without their signs, the bits of numbers are in their order, and those of a NaN are above all. */
    union {
        int64_t bits;
        real value;
    } greatest = {}, next;
    for (int64_t i = 0; i < count; i++) {
        next.value = ABS(x[i]);
        greatest.bits = greater(greatest.bits, next.bits);
    }
    return greatest.value;
}

void numerics_fill(matrix a, real diagonal, real elsewhere) {
    for (int64_t i = 0; i < a.rows; i++) {
        real *row = at(a, i, 0);
        for (int64_t j = 0; j < a.columns; j++) {
            row[j] = i == j ? diagonal : elsewhere;
        }
    }
}

typedef struct {
    matrix to, from;
    /* Whether the result is the mean of `from` and its transpose, and whether only its upper triangle is needed. */
    bool averages, is_upper;
} copying;

/* LANES rows of the result. A transpose goes through registers, a square at a time. */
static void copy_strip(worker, const void *job, int64_t strip) {
    copying c = *(const copying *)job;
    int64_t top = strip * LANES, rows = lesser(LANES, c.to.rows - top), j = c.is_upper ? top : 0;
    matrix across = c.averages ? transposed(c.from) : c.from;
    for (; across.row_step == 1 && rows == LANES && j + LANES <= c.to.columns; j += LANES) {
        whole_vector square[LANES];
        UNROLLED for (int i = 0; i < LANES; i++) { square[i] = (whole_vector)VECTOR(at(across, top, j + i)); }
        interleave(square, LANES);
        UNROLLED for (int i = 0; i < LANES; i++) {
            vector mirrored = (vector)square[i];
            VECTOR(at(c.to, top + i, j)) =
                c.averages ? 0.5 * mirrored + 0.5 * VECTOR(at(c.from, top + i, j)) : mirrored;
        }
    }
    for (int64_t i = top; i < top + rows; i++) {
        if (across.column_step == 1 && !c.averages) {
            memcpy(at(c.to, i, j), at(across, i, j), (size_t)(c.to.columns - j) * sizeof(real));
            continue;
        }
        for (int64_t column = j; column < c.to.columns; column++) {
            real mirrored = *at(across, i, column);
            *at(c.to, i, column) = c.averages ? 0.5 * mirrored + 0.5 * *at(c.from, i, column) : mirrored;
        }
    }
}

static void run_copy(worker w, copying c) {
    numerics_share(w, copy_strip, &c, parts_of(c.to.rows, LANES), (double)c.to.rows * (double)c.to.columns, 0);
}

void numerics_copy(worker w, matrix to, matrix from) {
    run_copy(w, (copying){to, from, false, false});
}

void numerics_symmetrise(worker w, matrix to, matrix from, bool whole) {
    run_copy(w, (copying){to, from, true, !whole});
}

typedef struct {
    matrix c, a, b;
    bool adds;
    real scale;
    /* Of a part. One of them is all of c's. */
    int64_t rows, columns;
} product;

static void multiply_plainly(product p) {
    if (!p.adds) {
        numerics_fill(p.c, 0, 0);
    }
    for (int64_t i = 0; i < p.c.rows; i++) {
        for (int64_t k = 0; k < p.a.columns; k++) {
            real factor = p.scale * *at(p.a, i, k);
            for (int64_t j = 0; j < p.c.columns; j++) {
                *at(p.c, i, j) += factor * *at(p.b, k, j);
            }
        }
    }
}

static void multiply_part(worker w, const void *job, int64_t part) {
    const product *p = job;
    int64_t row = p->rows < p->c.rows ? part * p->rows : 0, column = p->columns < p->c.columns ? part * p->columns : 0;
    w.problem->product(lesser(p->rows, p->c.rows - row), lesser(p->columns, p->c.columns - column), p->a.columns,
                       p->scale, p->adds, at(p->a, row, 0), p->a.row_step, p->a.column_step, at(p->b, 0, column),
                       p->b.row_step, p->b.column_step, at(p->c, row, column), p->c.row_step, w.product_scratch);
}

void numerics_multiply(worker w, matrix c, bool adds, real scale, matrix a, matrix b) {
    product p = {c, a, b, adds, scale, c.rows, c.columns};
    if (!w.problem->product || c.rows == 0 || c.columns == 0) {
        multiply_plainly(p);
        return;
    }
    double work = product_work(c.rows, c.columns, a.columns);
    int64_t threads = threads_for(w, work);
    if (c.rows >= c.columns) {
        p.rows = parts_of(c.rows, threads * TILE_ROWS) * TILE_ROWS;
    } else {
        p.columns = parts_of(c.columns, threads * TILE_COLUMNS) * TILE_COLUMNS;
    }
    numerics_share(w, multiply_part, &p, parts_of(c.rows, p.rows) * parts_of(c.columns, p.columns), work, 0);
}
