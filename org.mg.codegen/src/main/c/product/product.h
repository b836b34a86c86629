/* Sums of products, c[rows, column] = a[rows, terms] @ b[terms, column], which all contractions and convolutions share.
 * Generated kernels do the arithmetic, in the vectors of the program's CPU. The code here cuts the work into blocks
 * that fit the caches, and into pieces for the threads.
 *
 * Rows and terms may each be several loops with any strides. A kernel sees them through tables of offsets, so sliding
 * windows and permuted axes need no copy. ProductSchedule.java fills these structs, each member with one word. */
#pragma once

#include "mgrt.h"

enum {
    /* The terms whose sum a tile keeps in registers. */
    BLOCK_TERMS = 256,
    /* The most that a kernel's tile has, and that a vector has. */
    MAX_TILE_ROWS = 8,
    MAX_TILE_VECTORS = 4,
    MAX_LANES = 16,
    /* The rows of a that are packed at a time. */
    PACKED_ROWS = 48,
};

/* Part of b, or of a, copied so that a tile finds what it needs in order: panels of some columns, row after row. */
typedef struct {
    void *start;
    /* From row to row, and from panel to panel, in elements. */
    int64_t width, stride;
} mgrt_panels;

/* Copies so many columns of so many rows, times `scale`. One kernel is for rows that are contiguous, and start at
   `offsets`. The other is for contiguous columns, which are `offsets[0]` apart, and may write MAX_LANES rows too many.
 */
typedef void (*mgrt_pack)(void *panels, int64_t width, int64_t stride, const void *from, const int64_t *offsets,
                          int64_t rows, int64_t columns, double scale);

/* Multiplies some rows of a by some panels of b, of which the last vector has `last_lanes`. The tables of rows repeat
   their last entry MAX_TILE_ROWS times. */
typedef void (*mgrt_tiles)(int64_t rows, int64_t panel_count, int64_t terms, const void *a, const int64_t *a_rows,
                           const int64_t *a_terms, const mgrt_panels *panels, void *c, const int64_t *c_rows,
                           int64_t last_lanes, int64_t adds, int64_t mends);

/* A matrix times a vector, or a vector times a matrix. It adds to c. */
typedef void (*mgrt_with_vector)(const void *a, const void *b, void *c, int64_t length, int64_t terms,
                                 int64_t matrix_stride, int64_t other_stride);

/* A kernel is null if the product's sizes and strides cannot need it. */
typedef struct {
    mgrt_type type;
    int64_t lanes, tile_vectors, tile_rows, block_columns;
    mgrt_tiles tiles[MAX_TILE_VECTORS];
    mgrt_pack pack_rows, pack_columns;
    mgrt_with_vector times_column, row_times;
} mgrt_product_kernels;

/* Strides count elements. */
typedef struct {
    int64_t extent, a, b, c;
} mgrt_loop;

typedef struct {
    mgrt_product_kernels kernels;
    const char *a, *b;
    char *c;
    /* Of b's elements. */
    double scale;
    /* Whether the product is added to c, instead of replacing it. */
    int64_t adds;
    /* Whether terms must be added in ascending order. */
    int64_t keeps_order;
    /* Whether a sum that is NaN is made again, with 0 times anything taken as 0. */
    int64_t mends;
    /* The rows and the columns of a piece, if the user has chosen them. */
    int64_t chosen_tile;
    int64_t batch_loops, row_loops, term_loops;
    /* Along it, c is contiguous. */
    mgrt_loop column;
    /* Those of the batch, of the rows and of the terms. */
    mgrt_loop loops[];
} mgrt_contraction;

typedef struct {
    int64_t from, to;
} span;

static inline int64_t lesser(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t parts_of(int64_t whole, int64_t part) {
    return (whole + part - 1) / part;
}

/* The size of one of so many equal parts, rounded up to a multiple. */
static inline int64_t even_part(int64_t whole, int64_t parts, int64_t multiple) {
    return parts_of(parts_of(whole, parts), multiple) * multiple;
}

static inline int64_t points_of(const mgrt_loop *loops, int64_t count) {
    int64_t points = 1;
    for (int64_t i = 0; i < count; i++) {
        points *= loops[i].extent;
    }
    return points;
}

/* The offsets in a, b and c of a point of some loops, which are numbered in row-major order. */
static inline mgrt_loop locate(const mgrt_loop *loops, int64_t count, int64_t point) {
    mgrt_loop at = {};
    for (const mgrt_loop *loop = loops + count - 1; point > 0; point /= loop->extent, loop--) {
        int64_t index = point % loop->extent;
        at = (mgrt_loop){0, at.a + index * loop->a, at.b + index * loop->b, at.c + index * loop->c};
    }
    return at;
}

/* One thread's part of the work. */
typedef struct {
    const char *a, *b;
    char *c;
    /* If it is not 0, c is a matrix of its own, with its rows so far apart. */
    int64_t c_row;
    bool adds;
    span rows, columns, terms;
    /* The points of the batch. Small matrices come several at a time, and share their tables. */
    mgrt_loop batch;
} mgrt_block;

/* blocks.c */
void mgrt_multiply_block(const mgrt_contraction *product, mgrt_block block, void *scratch);

/* mending.c. One finds its factors through tables, and the other by strides. */
void mgrt_mend_small_tile(void *sums, mgrt_type type, int64_t rows, int64_t width, int64_t terms, const void *a,
                          int64_t a_row, int64_t a_term, const void *b, int64_t b_term);
void mgrt_mend_tile(void *sums, mgrt_type type, int64_t rows, int64_t width, int64_t terms, const void *a,
                    const int64_t *a_rows, const int64_t *a_terms, const void *b, int64_t b_term);

/* pieces.c. The second is for the factorisations, which share their work out themselves. */
int32_t mgrt_contract(mgrt_context *context, const mgrt_contraction *product);
void mgrt_contract_alone(const mgrt_contraction *product, void *scratch);
