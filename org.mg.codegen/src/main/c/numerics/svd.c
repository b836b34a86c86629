/* The singular value decomposition, by Golub and Kahan's QR algorithm on the bidiagonal form. A matrix that is not
 * square is first reduced to a triangle. */
#include "spectral.h"

enum { ROWS_PER_PIECE = 64 };

/* Below this the products of a column with others would underflow. Beside a matrix of about 1, it is 0. */
static constexpr real VANISHING = 1e-140;

/* One pass over the rows below row j. It applies a reflection from the left and one from the right. The next from the
 * left will be a multiple of the new first column, but for one element, so the rows are also added up with that as
 * weights. */
typedef struct {
    matrix a;
    const real *left, *combined, *right;
    real *column;
    /* A row for each piece. */
    matrix sums;
    int64_t j;
} pass;

static void pass_rows(worker, const void *job, int64_t piece) {
    pass p = *(const pass *)job;
    int64_t top = p.j + 1 + piece * ROWS_PER_PIECE, start = (p.j + 1) / LANES * LANES, width = room_for(p.a.columns);
    real *sum = at(p.sums, piece, 0);
    numerics_fill(block(p.sums, piece, start, 1, width - start), 0, 0);
    for (int64_t i = top; i < lesser(top + ROWS_PER_PIECE, p.a.rows); i++) {
        real *row = at(p.a, i, 0), of_left = p.left[i];
        real of_right = dot(row + start, p.right + start, width - start) - of_left * p.combined[width];
        real weight = p.column[i] = row[p.j + 1] - of_left * p.combined[p.j + 1] - of_right * p.right[p.j + 1];
        for (int64_t k = start; k < width; k += LANES) {
            vector next = VECTOR(row + k) - of_left * VECTOR(p.combined + k) - of_right * VECTOR(p.right + k);
            VECTOR(row + k) = next;
            VECTOR(sum + k) += weight * next;
        }
    }
}

/* Row j of `left` gets the reflection that clears column j of `a`, and row j + 1 of `right` the one that clears row j.
 */
static void bidiagonalise(worker w, matrix a, matrix left, matrix right, band b) {
    int64_t n = a.rows, width = room_for(n);
    matrix sums = take_matrix(&w, parts_of(n, ROWS_PER_PIECE), n);
    /* The rows combined by the left reflection, and after them the product of that with the right one. */
    real *combined = take(&w, width + 1);
    numerics_fill(left, 0, 0);
    numerics_fill(block(right, 0, 0, n, width), 0, 0);
    numerics_fill(block(a, 0, n, n, width - n), 0, 0);
    numerics_fill((matrix){combined, 1, width + 1, 0, 1}, 0, 0);
    /* Before the first row there is nothing to reflect, so this pass only adds up. */
    pass p = {a, at(right, 0, 0), combined, at(right, 0, 0), at(left, 0, 0), sums, -1};
    for (int64_t j = 0; j < n; j++) {
        int64_t rest = n - j, pieces = parts_of(rest, ROWS_PER_PIECE);
        numerics_share(w, pass_rows, &p, pieces, 3.0 * (double)rest * (double)rest, 0);
        real *column = at(left, j, j), *row = at(a, j, j);
        if (numerics_greatest(column, rest) < VANISHING) {
            scale(column, 0, rest);
        }
        reflection r = numerics_reflection(column, rest);
        b.diagonal[j] = r.length;
        for (int64_t k = 0; k < rest; k++) {
            combined[j + k] = -r.length * row[k];
        }
        for (int64_t piece = 0; piece < pieces; piece++) {
            add_multiple(combined + j, 1, at(sums, piece, j), rest);
        }
        scale(combined + j, r.factor, rest);
        combined[j] = 0;
        if (rest > 1) {
            real *next = at(right, j + 1, j + 1);
            for (int64_t k = 1; k < rest; k++) {
                next[k - 1] = row[k] - column[0] * combined[j + k];
            }
            b.beside[j] = numerics_reflection(next, rest - 1).length;
            combined[width] = dot(combined + j + 1, next, rest - 1);
            p = (pass){a, at(left, j, 0), combined, at(right, j + 1, 0), at(left, j + 1, 0), sums, j};
        }
    }
}

/* One QR step on the matrix's product with its transpose, which is never formed. */
static void chase(band b, rotation *left, rotation *right) {
    real *d = b.diagonal, *e = b.beside, length;
    real above = b.last - 1 > b.first ? e[b.last - 2] : 0, p = d[b.last - 1], q = e[b.last - 1], r = d[b.last];
    real x = d[b.first] * d[b.first] - nearer_eigenvalue(p * p + above * above, p * q, q * q + r * r);
    real bulge = d[b.first] * e[b.first];
    for (int64_t i = b.first; i < b.last; i++) {
        rotation across = *right++ = rotation_of(x, bulge, &length);
        if (i > b.first) {
            e[i - 1] = length;
        }
        real beside = across.cosine * e[i] - across.sine * d[i], below = across.cosine * d[i + 1];
        rotation down = *left++ = rotation_of(across.cosine * d[i] + across.sine * e[i], across.sine * d[i + 1], &d[i]);
        x = e[i] = down.cosine * beside + down.sine * below;
        d[i + 1] = down.cosine * below - down.sine * beside;
        if (i + 1 < b.last) {
            bulge = down.sine * e[i + 1];
            e[i + 1] *= down.cosine;
        }
    }
}

/* Demmel and Kahan's step without a shift. It takes a 0 on the diagonal, which stops the other, straight to the end. */
static void chase_zero(band b, rotation *left, rotation *right) {
    real *d = b.diagonal, *e = b.beside, length;
    rotation across = {1, 0}, down = {1, 0};
    for (int64_t i = b.first; i < b.last; i++) {
        across = *right++ = rotation_of(d[i] * across.cosine, e[i], &length);
        if (i > b.first) {
            e[i - 1] = down.sine * length;
        }
        down = *left++ = rotation_of(down.cosine * length, d[i + 1] * across.sine, &d[i]);
    }
    e[b.last - 1] = d[b.last] * across.cosine * down.sine;
    d[b.last] *= across.cosine * down.cosine;
}

/* Leaves the left singular vectors of a square matrix in its rows, and the right ones in those of `right`, in no order.
 */
static void decompose(worker w, matrix a, matrix right, real *values) {
    int64_t n = a.rows;
    matrix of_left = take_matrix(&w, n, n), of_right = take_matrix(&w, n, n);
    band b = {.diagonal = values, .beside = take(&w, n), .last = n - 1};
    bidiagonalise(w, a, of_left, of_right, b);
    numerics_form_rows(w, of_left, a);
    numerics_form_rows(w, of_right, right);
    backlog logs[] = {numerics_backlog(&w, a), numerics_backlog(&w, right)};
    while (numerics_next_part(&b)) {
        bool has_zero = false;
        for (int64_t i = b.first; i <= b.last; i++) {
            values[i] = ABS(values[i]) > b.negligible ? values[i] : 0;
            has_zero |= values[i] == 0;
        }
        (has_zero ? chase_zero : chase)(b, numerics_sweep(w, logs, b.first, b.last),
                                        numerics_sweep(w, logs + 1, b.first, b.last));
    }
    numerics_catch_up(w, logs);
    numerics_catch_up(w, logs + 1);
}

static void svd(worker w, int64_t item) {
    int64_t m = w.problem->m, n = w.problem->n, thin = lesser(m, n), length = greater(m, n);
    matrix given = matrix_of(w, 0, item, m, n), u = matrix_of(w, 1, item, m, thin);
    matrix s = matrix_of(w, 2, item, 1, thin), vt = matrix_of(w, 3, item, thin, n);
    real unit = numerics_unit(given);
    if (unit != unit || thin == 0) {
        numerics_fill(u, unit, unit);
        numerics_fill(s, unit, unit);
        numerics_fill(vt, unit, unit);
        return;
    }
    /* Its rows, or its columns if those are fewer. In the end it holds the singular vectors of that length. */
    matrix lines = take_matrix(&w, thin, length), v = take_matrix(&w, m == n ? 0 : thin, length);
    matrix left = take_matrix(&w, thin, thin), right = take_matrix(&w, thin, thin);
    numerics_copy(w, lines, m <= n ? given : transposed(given));
    for (int64_t i = 0; i < thin; i++) {
        scale(at(lines, i, 0), 1 / unit, length);
    }
    numerics_triangulate(w, lines, v);
    numerics_copy(w, left, block(lines, 0, 0, thin, thin));
    for (int64_t i = 0; i < v.rows; i++) {
        numerics_fill(block(left, i, i + 1, 1, thin - i - 1), 0, 0);
    }
    real *values = take(&w, thin);
    decompose(w, left, right, values);

    for (int64_t i = 0; i < thin; i++) {
        if (values[i] < 0) {
            negate(at(right, i, 0), thin);
        }
        values[i] = -ABS(values[i]);
    }
    int64_t *order = take(&w, thin);
    numerics_order(values, order, thin);
    numerics_fill(corner(lines, 0, thin), 0, 0);
    for (int64_t i = 0; i < thin; i++) {
        s.data[i] = -values[order[i]] * unit;
        memcpy(at(lines, i, 0), at(right, order[i], 0), (size_t)thin * sizeof(real));
    }
    for (int64_t i = 0; i < thin; i++) {
        memcpy(at(right, i, 0), at(left, order[i], 0), (size_t)thin * sizeof(real));
    }
    numerics_reflect_back(w, v, lines);
    matrix ut = m <= n ? right : lines, others = m <= n ? lines : right;
    for (int64_t i = 0; i < thin; i++) {
        if (numerics_leads_negative(at(ut, i, 0), m)) {
            negate(at(ut, i, 0), m);
            negate(at(others, i, 0), n);
        }
    }
    numerics_copy(w, u, transposed(ut));
    numerics_copy(w, vt, others);
}

int32_t mgrt_numerics_svd(mgrt_context *context, const mgrt_problem *p) {
    int64_t thin = lesser(p->m, p->n), length = greater(p->m, p->n);
    int64_t room = matrix_room(p->m == p->n ? thin : 2 * thin, length) +
                   matrix_room(4 * thin + parts_of(thin, ROWS_PER_PIECE) + 4, thin) +
                   numerics_reflection_room(thin, length) + 2 * numerics_backlog_room(thin);
    return numerics_each(context, p, svd, p->count, 40 * product_work(thin + 40, thin, length), room);
}
