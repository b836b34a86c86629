/* Least squares from a singular value decomposition. Singular values within the matrix's rounding error count as 0. */
#include "matrix.h"

static void lstsq(worker w, int64_t item) {
    int64_t m = w.problem->m, n = w.problem->n, k = w.problem->k, thin = lesser(m, n);
    const real *s = tensor(w, 2, item);
    matrix parts = take_matrix(&w, thin, k);
    numerics_multiply(w, parts, false, 1, transposed(matrix_of(w, 1, item, m, thin)), matrix_of(w, 4, item, m, k));
    for (int64_t i = 0; i < thin; i++) {
        bool vanishes = s[i] <= EPSILON * (real)greater(m, n) * s[0];
        for (int64_t j = 0; j < k; j++) {
            *at(parts, i, j) = vanishes ? 0 : *at(parts, i, j) / s[i];
        }
    }
    numerics_multiply(w, matrix_of(w, 5, item, n, k), false, 1, transposed(matrix_of(w, 3, item, thin, n)), parts);
}

int32_t mgrt_numerics_lstsq(mgrt_context *context, const mgrt_problem *p) {
    int64_t thin = lesser(p->m, p->n);
    return numerics_each(context, p, lstsq, p->count, product_work(p->m + p->n + 40, thin, p->k),
                         matrix_room(thin, p->k));
}
