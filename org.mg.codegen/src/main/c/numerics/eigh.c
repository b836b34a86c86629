/* The eigenvalues and eigenvectors of a symmetric matrix, by the implicit QR algorithm on its tridiagonal form. */
#include "spectral.h"

enum { ROWS_PER_PIECE = 16 };

/* A reflection on both sides subtracts v q^T + q v^T. One pass over the rows does that for the last reflection, and
 * multiplies them by the next. */
typedef struct {
    matrix a;
    const real *last, *q, *next;
    real *product;
    /* The rows from here on take part. Their columns start at the vector that holds this one. */
    int64_t first;
} pass;

INLINE vector updated(const pass *p, real *row, real of_q, real of_last, int64_t j) {
    return VECTOR(row + j) = VECTOR(row + j) - of_q * VECTOR(p->q + j) - of_last * VECTOR(p->last + j);
}

static void pass_rows(worker, const void *job, int64_t piece) {
    pass p = *(const pass *)job;
    int64_t top = p.first + piece * ROWS_PER_PIECE, width = room_for(p.a.columns);
    for (int64_t i = top; i < lesser(top + ROWS_PER_PIECE, p.a.rows); i++) {
        real *row = at(p.a, i, 0), of_q = p.last[i], of_last = p.q[i];
        vector even = 0, odd = 0;
        int64_t j = p.first / LANES * LANES;
        for (; j + LANES < width; j += 2 * LANES) {
            even += updated(&p, row, of_q, of_last, j) * VECTOR(p.next + j);
            odd += updated(&p, row, of_q, of_last, j + LANES) * VECTOR(p.next + j + LANES);
        }
        if (j < width) {
            even += updated(&p, row, of_q, of_last, j) * VECTOR(p.next + j);
        }
        p.product[i] = total(even + odd);
    }
}

/* Row j + 1 of `v` gets the reflection that clears row j of `a` beyond its first two diagonals. */
static void tridiagonalise(worker w, matrix a, matrix v, band b) {
    int64_t n = a.rows, width = room_for(n);
    matrix vectors = take_matrix(&w, 2, n);
    numerics_fill(block(vectors, 0, 0, 2, width), 0, 0);
    numerics_fill(block(v, 0, 0, n, width), 0, 0);
    numerics_fill(block(a, 0, n, n, width - n), 0, 0);
    for (int64_t j = 0; j < n; j++) {
        real *row = at(a, j, 0), *last = at(v, j, 0), *q = at(vectors, j % 2, 0), *product = at(vectors, 1 - j % 2, 0);
        int64_t rest = n - j - 1;
        add_multiple(row + j, -last[j], q + j, n - j);
        add_multiple(row + j, -q[j], last + j, n - j);
        b.diagonal[j] = row[j];
        if (rest > 0) {
            real *next = at(v, j + 1, 0);
            memcpy(next + j + 1, row + j + 1, (size_t)rest * sizeof(real));
            b.beside[j] = numerics_reflection(next + j + 1, rest).length;
            numerics_share(w, pass_rows, &(pass){a, last, q, next, product, j + 1}, parts_of(rest, ROWS_PER_PIECE),
                           2.0 * (double)rest * (double)rest, 0);
            add_multiple(product + j + 1, -dot(product + j + 1, next + j + 1, rest) / 2, next + j + 1, rest);
        }
    }
}

/* One QR step: the first rotation brings in the shift, and the others chase the bulge that it makes off the end. */
static void chase(band b, rotation *rotations) {
    real *d = b.diagonal, *e = b.beside;
    real x = d[b.first] - nearer_eigenvalue(d[b.last - 1], e[b.last - 1], d[b.last]), bulge = e[b.first], length;
    for (int64_t i = b.first; i < b.last; i++) {
        rotation r = *rotations++ = rotation_of(x, bulge, &length);
        if (i > b.first) {
            e[i - 1] = length;
        }
        real mixed = r.sine * (d[i + 1] - d[i]) + 2 * r.cosine * e[i];
        d[i] += r.sine * mixed;
        d[i + 1] -= r.sine * mixed;
        x = e[i] = r.cosine * mixed - e[i];
        if (i + 1 < b.last) {
            bulge = r.sine * e[i + 1];
            e[i + 1] *= r.cosine;
        }
    }
}

static void eigh(worker w, int64_t item) {
    int64_t n = w.problem->n;
    matrix given = matrix_of(w, 0, item, n, n), values = matrix_of(w, 1, item, 1, n),
           vectors = matrix_of(w, 2, item, n, n);
    real unit = numerics_unit(given);
    if (unit != unit) {
        numerics_fill(values, unit, unit);
        numerics_fill(vectors, unit, unit);
        return;
    }
    matrix rows = take_matrix(&w, n, n), v = take_matrix(&w, n, n);
    band b = {.diagonal = take(&w, n), .beside = take(&w, n), .last = n - 1};
    numerics_symmetrise(w, rows, given, true);
    for (int64_t i = 0; i < n; i++) {
        scale(at(rows, i, 0), 1 / unit, n);
    }
    tridiagonalise(w, rows, v, b);
    numerics_form_rows(w, v, rows);
    backlog log = numerics_backlog(&w, rows);
    while (numerics_next_part(&b)) {
        chase(b, numerics_sweep(w, &log, b.first, b.last));
    }
    numerics_catch_up(w, &log);

    int64_t *order = take(&w, n);
    numerics_order(b.diagonal, order, n);
    for (int64_t i = 0; i < n; i++) {
        values.data[i] = b.diagonal[order[i]] * unit;
        memcpy(at(v, i, 0), at(rows, order[i], 0), (size_t)n * sizeof(real));
        if (numerics_leads_negative(at(v, i, 0), n)) {
            negate(at(v, i, 0), n);
        }
    }
    numerics_copy(w, vectors, transposed(v));
}

int32_t mgrt_numerics_eigh(mgrt_context *context, const mgrt_problem *p) {
    int64_t n = p->n;
    int64_t room = matrix_room(2 * n + 5, n) + numerics_reflection_room(n, n) + numerics_backlog_room(n);
    return numerics_each(context, p, eigh, p->count, 20 * product_work(n + 40, n, n), room);
}
