/* LU with partial pivoting. The columns are halved again and again, down to a narrow panel. */
#include "matrix.h"

enum { PANEL = 16 };

/* A pivot that is so much smaller than the largest may be nothing but rounding error. */
static constexpr real SUSPECT = 1e-9;

typedef struct {
    matrix a;
    /* For each row, the one that it was swapped with. */
    real *swaps;
} factors;

/* For a matrix that is no wider than a panel. */
INLINE void eliminate_by_rows(factors f, const real *given, int64_t n) {
    real *a = __builtin_memcpy(f.a.data, given, (size_t)(n * n) * sizeof(real));
    TINY_LOOP for (int64_t j = 0; j < n; j++) {
        int64_t best = j;
        real greatest = ABS(a[j * n + j]);
        for (int64_t i = j + 1; i < n; i++) {
            best = ABS(a[i * n + j]) > greatest ? i : best;
            greatest = ABS(a[i * n + j]) > greatest ? ABS(a[i * n + j]) : greatest;
        }
        f.swaps[j] = (real)best;
        for (int64_t k = 0; k < n; k++) {
            swap(a + j * n + k, a + best * n + k, 1);
        }
        real pivot = greatest == 0 ? 1 : a[j * n + j];
        for (int64_t i = j + 1; i < n; i++) {
            real factor = a[i * n + j] /= pivot;
            for (int64_t k = j + 1; k < n; k++) {
                a[i * n + k] -= factor * a[j * n + k];
            }
        }
    }
}

/* Brings a column of the panel up to date with those before it. The panel is transposed, so its columns are rows. */
static void update_column(matrix panel, int64_t j) {
    real *column = at(panel, j, 0);
    int64_t i = 1;
    for (; i < j || (i < panel.columns && i % LANES != 0); i++) {
        for (int64_t k = 0; k < lesser(i, j); k++) {
            column[i] -= column[k] * *at(panel, k, i);
        }
    }
    for (; i + 4 * LANES <= panel.columns; i += 4 * LANES) {
        vector sums[4];
        __builtin_memcpy(sums, column + i, sizeof sums);
        for (int64_t k = 0; k < j; k++) {
            UNROLLED for (int v = 0; v < 4; v++) { sums[v] -= column[k] * VECTOR(at(panel, k, i) + v * LANES); }
        }
        __builtin_memcpy(column + i, sums, sizeof sums);
    }
    for (int64_t k = 0; k < j; k++) {
        add_multiple(column + i, -column[k], at(panel, k, i), panel.columns - i);
    }
}

/* The first of the greatest magnitudes, or of the NaNs. */
static int64_t pivot_among(const real *x, int64_t count) {
    real greatest = numerics_greatest(x, count);
    int64_t i = 0;
    while (i + LANES <= count && __builtin_reduce_and(ABS(VECTOR(x + i)) < greatest)) {
        i += LANES;
    }
    while (ABS(x[i]) != greatest && x[i] == x[i]) {
        i++;
    }
    return i;
}

static void eliminate_panel(worker w, factors f, int64_t first, int64_t width) {
    matrix part = block(f.a, first, first, f.a.rows - first, width), panel = take_matrix(&w, width, part.rows);
    numerics_copy(w, panel, transposed(part));
    for (int64_t j = 0; j < width; j++) {
        update_column(panel, j);
        real *column = at(panel, j, 0);
        int64_t best = j + pivot_among(column + j, part.rows - j);
        f.swaps[first + j] = (real)(first + best);
        for (int64_t k = 0; k < width; k++) {
            swap(at(panel, k, j), at(panel, k, best), 1);
        }
        swap(at(f.a, first + j, 0), at(f.a, first + best, 0), f.a.columns);
        real pivot = column[j] == 0 ? 1 : column[j];
        for (int64_t i = j + 1; i < part.rows; i++) {
            column[i] /= pivot;
        }
    }
    numerics_copy(w, part, transposed(panel));
}

static void eliminate(worker w, factors f, int64_t first, int64_t width) {
    if (width <= PANEL) {
        eliminate_panel(w, f, first, width);
        return;
    }
    int64_t left = parts_of(width, 2 * PANEL) * PANEL, right = width - left, middle = first + left,
            below = f.a.rows - middle;
    matrix upper = block(f.a, first, middle, left, right);
    eliminate(w, f, first, left);
    numerics_substitute(w, block(f.a, first, first, left, left), LOWER | UNIT_DIAGONAL, upper);
    numerics_multiply(w, block(f.a, middle, middle, below, right), true, -1, block(f.a, middle, first, below, left),
                      upper);
    eliminate(w, f, middle, right);
}

/* The first pivot, from 1, that is no more than the rounding error of what was subtracted from it; or 0. */
static int64_t fault_of(matrix a) {
    real largest = 0;
    for (int64_t j = 0; j < a.rows; j++) {
        largest = ABS(*at(a, j, j)) > largest ? ABS(*at(a, j, j)) : largest;
    }
    for (int64_t j = 0; j < a.rows; j++) {
        real pivot = ABS(*at(a, j, j)), subtracted = 0;
        for (int64_t k = 0; k < j && pivot <= SUSPECT * largest; k++) {
            subtracted += ABS(*at(a, j, k) * *at(a, k, j));
        }
        if (pivot <= EPSILON * subtracted && pivot < __builtin_inf()) {
            return j + 1;
        }
    }
    return 0;
}

static void lu(worker w, int64_t item) {
    int64_t n = w.problem->n;
    factors f = {matrix_of(w, 1, item, n, n), tensor(w, 2, item)};
    if (n <= PANEL) {
        FOR_TINY_SIZES(eliminate_by_rows, n, f, tensor(w, 0, item));
    } else {
        numerics_copy(w, f.a, matrix_of(w, 0, item, n, n));
        eliminate(w, f, 0, n);
    }
    *tensor(w, 3, item) = (real)fault_of(f.a);
}

int32_t mgrt_numerics_lu(mgrt_context *context, const mgrt_problem *p) {
    return numerics_each(context, p, lu, p->count, product_work(p->n + 40, p->n, p->n), matrix_room(PANEL, p->n));
}
