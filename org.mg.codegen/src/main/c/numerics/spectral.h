/* What `eigh` and `svd` share. Both reduce the matrix to two diagonals by reflections, and then chase those with plane
 * rotations until only one is left. Their vectors are kept as rows. */
#pragma once

#include "householder.h"

typedef struct {
    real cosine, sine;
} rotation;

/* The rotation that takes (x, y) to (*length, 0). */
INLINE rotation rotation_of(real x, real y, real *length) {
    real change = x * x + y * y < 0x1p-900 ? 0x1p600 : 1;
    x *= change;
    y *= change;
    real root = SQRT(x * x + y * y);
    *length = change == 1 ? root : root / change;
    return root == 0 ? (rotation){1, 0} : (rotation){x / root, y / root};
}

/* The eigenvalue of [[a, b], [b, c]] that is nearer to c: Wilkinson's shift. */
INLINE real nearer_eigenvalue(real a, real b, real c) {
    real half = (a - c) / 2;
    return b == 0 ? c : c - b * b / (half + __builtin_elementwise_copysign(SQRT(half * half + b * b), half));
}

/* The rotations that rows still have to undergo. They are saved up, so that a strip of columns gets many while it is in
 * cache. */
typedef struct {
    matrix rows;
    rotation *rotations;
    /* Sweep i turns each row from sweeps[2i] up to sweeps[2i + 1] with the next. */
    int64_t *sweeps;
    int64_t rotation_count, sweep_count;
} backlog;

int64_t numerics_backlog_room(int64_t rows);
/* The rows come from take_matrix. */
backlog numerics_backlog(worker *w, matrix rows);
/* Gives the place for a sweep's rotations. */
rotation *numerics_sweep(worker w, backlog *log, int64_t first, int64_t last);
void numerics_catch_up(worker w, backlog *log);

/* A diagonal and the one beside it, of a matrix that is scaled to about 1. */
typedef struct {
    real *diagonal, *beside;
    /* The rows that are not yet settled, and the last part of those that does not fall apart. */
    int64_t first, last;
    /* What counts as 0 whatever its neighbours. It grows while nothing settles, so that the iteration must end. */
    real negligible;
    int64_t sweeps;
} band;

/* Finds the next part to sweep, if there is one. It starts with `last` at the last row. */
bool numerics_next_part(band *b);

/* A power of two that the matrix is divided by, so that nothing overflows or underflows; or NaN if it is not finite. */
real numerics_unit(matrix dense);

/* The positions of the values in ascending order. Equal ones keep theirs. */
void numerics_order(const real *values, int64_t *order, int64_t count);

/* Whether the first of the elements that are greatest in magnitude, to within rounding, is negative. */
bool numerics_leads_negative(const real *x, int64_t count);
