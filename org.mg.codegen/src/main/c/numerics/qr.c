/* The thin QR factorisation. */
#include "householder.h"

static void qr(worker w, int64_t item) {
    int64_t m = w.problem->m, n = w.problem->n, thin = lesser(m, n);
    matrix columns = take_matrix(&w, n, m), v = take_matrix(&w, thin, m);
    matrix r = matrix_of(w, 2, item, thin, n), basis = block(columns, 0, 0, thin, m);
    numerics_copy(w, columns, transposed(matrix_of(w, 0, item, m, n)));
    numerics_triangulate(w, columns, v);
    numerics_copy(w, r, transposed(block(columns, 0, 0, n, thin)));
    numerics_form_rows(w, v, basis);
    for (int64_t i = 0; i < thin; i++) {
        numerics_fill(block(r, i, 0, 1, i), 0, 0);
        if (*at(r, i, i) < 0) {
            negate(at(r, i, i), n - i);
            negate(at(basis, i, 0), m);
        }
    }
    numerics_copy(w, matrix_of(w, 1, item, m, thin), transposed(basis));
}

int32_t mgrt_numerics_qr(mgrt_context *context, const mgrt_problem *p) {
    int64_t thin = lesser(p->m, p->n);
    int64_t room = matrix_room(p->n, p->m) + matrix_room(thin, p->m) + numerics_reflection_room(p->n, p->m);
    return numerics_each(context, p, qr, p->count, 4 * product_work(p->m, p->n, thin + 40), room);
}
