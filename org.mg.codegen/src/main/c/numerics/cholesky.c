/* Cholesky's factorisation, by halves. It works on the upper triangle, whose systems run along rows, and transposes
 * that. */
#include "matrix.h"

/* The most rows that are factored directly, and that get a whole product where its upper triangle would do. */
enum { FEW_ROWS = 16, WHOLE_PRODUCT = 96 };

typedef struct {
    matrix c, a;
} update;

/* Pieces are strips of columns, each from the top down to the diagonal. Long and short ones take turns, for even
 * shares. */
static void update_strip(worker w, const void *job, int64_t piece) {
    const update *u = job;
    int64_t strips = parts_of(u->c.columns, WHOLE_PRODUCT), strip = piece % 2 ? piece / 2 : strips - 1 - piece / 2;
    int64_t first = strip * WHOLE_PRODUCT, width = lesser(WHOLE_PRODUCT, u->c.columns - first), height = first + width;
    numerics_multiply(w, block(u->c, 0, first, height, width), true, -1, block(u->a, 0, 0, height, u->a.columns),
                      transposed(block(u->a, first, 0, width, u->a.columns)));
}

/* Leaves both the factor and its transpose, but for the blocks on the diagonal, which get only their upper triangles.
 */
static void factor(worker w, matrix a) {
    int64_t n = a.rows;
    if (n <= FEW_ROWS) {
        for (int64_t j = 0; j < n; j++) {
            real *row = at(a, j, 0), root = row[j] = SQRT(row[j]);
            for (int64_t i = j + 1; i < n; i++) {
                *at(a, i, j) = row[i] /= root;
            }
            for (int64_t i = j + 1; i < n; i++) {
                add_multiple(at(a, i, i), -row[i], row + i, n - i);
            }
        }
        return;
    }
    int64_t half = lesser(parts_of(n, 2 * FEW_ROWS) * FEW_ROWS, 192), rest = n - half;
    matrix first = block(a, 0, 0, half, half), right = block(a, 0, half, half, rest),
           below = block(a, half, 0, rest, half);
    factor(w, first);
    numerics_substitute(w, first, LOWER, right);
    numerics_copy(w, below, transposed(right));
    numerics_share(w, update_strip, &(update){corner(a, half, half), below}, parts_of(rest, WHOLE_PRODUCT),
                   product_work(rest, rest, half), 0);
    factor(w, corner(a, half, half));
}

static void clear_above(worker, const void *job, int64_t row) {
    matrix l = *(const matrix *)job;
    __builtin_memset(at(l, row, row + 1), 0, (size_t)(l.columns - row - 1) * sizeof(real));
}

static void cholesky(worker w, int64_t item) {
    int64_t n = w.problem->n, definite = 0;
    matrix l = matrix_of(w, 1, item, n, n);
    numerics_symmetrise(w, l, matrix_of(w, 0, item, n, n), true);
    factor(w, l);
    numerics_share(w, clear_above, &l, n, (double)n * (double)n, 0);
    while (definite < n && *at(l, definite, definite) > 0) {
        definite++;
    }
    *tensor(w, 2, item) = definite < n ? (real)definite + 1 : 0;
}

int32_t mgrt_numerics_cholesky(mgrt_context *context, const mgrt_problem *p) {
    return numerics_each(context, p, cholesky, p->count, product_work(p->n + 40, p->n, p->n), room_for(p->n));
}
