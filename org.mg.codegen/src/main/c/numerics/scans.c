/* Running sums and products, in ascending order. */
#include "numerics.h"

static void running_sum(worker w, int64_t item) {
    const real *x = tensor(w, 0, item);
    real *y = tensor(w, 1, item), total = -0.0;
    for (int64_t i = 0; i < w.problem->n; i++) {
        y[i] = total += x[i];
    }
}

static void running_product(worker w, int64_t item) {
    const real *x = tensor(w, 0, item);
    real *y = tensor(w, 1, item), total = 1;
    for (int64_t i = 0; i < w.problem->n; i++) {
        y[i] = total *= x[i];
    }
}

static void recurrence(worker w, int64_t item) {
    const real *a = tensor(w, 0, item), *b = tensor(w, 1, item);
    real *y = tensor(w, 2, item), total = 0;
    for (int64_t i = 0; i < w.problem->n; i++) {
        real carried = a[i] == 0 || total == 0 ? 0 : a[i] * total;
        y[i] = total = carried + b[i];
    }
}

static int32_t scan(mgrt_context *context, const mgrt_problem *problem, numerics_item run) {
    return numerics_each(context, problem, run, problem->count, 4.0 * (double)problem->n, 0);
}

int32_t mgrt_numerics_cumsum(mgrt_context *context, const mgrt_problem *problem) {
    return scan(context, problem, running_sum);
}

int32_t mgrt_numerics_cumprod(mgrt_context *context, const mgrt_problem *problem) {
    return scan(context, problem, running_product);
}

int32_t mgrt_numerics_recurrence(mgrt_context *context, const mgrt_problem *problem) {
    return scan(context, problem, recurrence);
}
