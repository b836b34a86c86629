/* What follows from a matrix's LU: solutions, the determinant and the cofactors. */
#include "matrix.h"

/* An item's factors. The swaps may come from a file of MLIR, so one that names no row is left out. */
typedef struct {
    matrix a;
    const real *swaps;
} factors;

static factors factors_of(worker w, int64_t item) {
    return (factors){matrix_of(w, 1, item, w.problem->n, w.problem->n), tensor(w, 2, item)};
}

static int64_t partner(factors f, int64_t row) {
    return f.swaps[row] >= 0 && f.swaps[row] < (real)f.a.rows ? (int64_t)f.swaps[row] : row;
}

static matrix right_sides(worker w, int64_t item) {
    matrix x = matrix_of(w, 4, item, w.problem->n, w.problem->k);
    memcpy(x.data, tensor(w, 3, item), (size_t)(x.rows * x.columns) * sizeof(real));
    return x;
}

INLINE void solve_tiny(factors f, const real *b, real *solution, int64_t n) {
    const real *lu = f.a.data;
    real x[TINY];
    __builtin_memcpy(x, b, (size_t)n * sizeof(real));
    for (int64_t i = 0; i < n; i++) {
        swap(x + i, x + partner(f, i), 1);
    }
    TINY_LOOP for (int64_t i = 0; i < n; i++) {
        for (int64_t j = 0; j < i; j++) {
            x[i] -= lu[i * n + j] * x[j];
        }
    }
    TINY_LOOP for (int64_t i = n - 1; i >= 0; i--) {
        for (int64_t j = n - 1; j > i; j--) {
            x[i] -= lu[i * n + j] * x[j];
        }
        solution[i] = x[i] /= lu[i * n + i];
    }
}

static void solve(worker w, int64_t item) {
    factors f = factors_of(w, item);
    if (f.a.rows <= TINY && w.problem->k == 1) {
        FOR_TINY_SIZES(solve_tiny, f.a.rows, f, tensor(w, 3, item), tensor(w, 4, item));
        return;
    }
    matrix x = right_sides(w, item);
    for (int64_t i = 0; i < x.rows; i++) {
        swap(at(x, i, 0), at(x, partner(f, i), 0), x.columns);
    }
    numerics_substitute(w, f.a, LOWER | UNIT_DIAGONAL, x);
    numerics_substitute(w, f.a, UPPER, x);
}

static void solve_transposed_in_place(worker w, factors f, matrix x) {
    numerics_substitute(w, transposed(f.a), LOWER, x);
    numerics_substitute(w, transposed(f.a), UPPER | UNIT_DIAGONAL, x);
    for (int64_t i = x.rows - 1; i >= 0; i--) {
        swap(at(x, i, 0), at(x, partner(f, i), 0), x.columns);
    }
}

static void solve_transposed(worker w, int64_t item) {
    solve_transposed_in_place(w, factors_of(w, item), right_sides(w, item));
}

/* value * 2^(256 * power), so that a long product neither overflows nor underflows on its way. */
typedef struct {
    real value;
    int64_t power;
} wide;

static constexpr real STEP = 0x1p256;

static wide normalised(wide x) {
    for (; ABS(x.value) >= STEP && ABS(x.value) < __builtin_inf(); x.power++) {
        x.value /= STEP;
    }
    for (; ABS(x.value) <= 1 / STEP && x.value != 0; x.power--) {
        x.value *= STEP;
    }
    return x;
}

static wide times(wide x, real factor) {
    wide other = normalised((wide){factor, x.power});
    return normalised((wide){x.value * other.value, other.power});
}

static real rounded(wide x) {
    for (; x.power != 0 && x.value != 0 && ABS(x.value) < __builtin_inf(); x.power += x.power > 0 ? -1 : 1) {
        x.value *= x.power > 0 ? STEP : 1 / STEP;
    }
    return x.value;
}

static wide determinant_of(factors f) {
    wide product = {1, 0};
    for (int64_t i = 0; i < f.a.rows; i++) {
        product = times(product, partner(f, i) == i ? *at(f.a, i, i) : -*at(f.a, i, i));
    }
    return product;
}

static void det(worker w, int64_t item) {
    /* Adding 0 takes the sign off a zero. */
    *tensor(w, 3, item) = rounded(determinant_of(factors_of(w, item))) + 0;
}

/* Of the magnitude, as a power of two plus the series of 2 atanh((m - 1) / (m + 1)) for the rest, m, which is near 1.
 */
static real logarithm(wide x) {
    union {
        real value;
        int64_t bits;
    } rest = {ABS(x.value)}, least = {0.7071067811865476};
    if (!(rest.value > 0 && rest.value < __builtin_inf())) {
        return rest.value == 0 ? -__builtin_inf() : rest.value;
    }
    int64_t exponent = (rest.bits - least.bits) >> 52;
    rest.bits -= exponent * ((int64_t)1 << 52);
    real s = (rest.value - 1) / (rest.value + 1), series = 0;
    for (int k = 21; k > 0; k -= 2) {
        series = series * (s * s) + 2.0 / k;
    }
    return (real)(exponent + 256 * x.power) * 0.6931471805599453 + s * series;
}

static void logdet(worker w, int64_t item) {
    *tensor(w, 3, item) = logarithm(determinant_of(factors_of(w, item)));
}

/* The determinant times the transposed inverse. However ill-conditioned the matrix, their errors cancel. So a pivot of
 * 0 can be replaced by one that is far too small to change the cofactors. */
static void cofactors(worker w, int64_t item) {
    factors f = factors_of(w, item), regular = {take_matrix(&w, f.a.rows, f.a.rows), f.swaps};
    matrix result = matrix_of(w, 3, item, f.a.rows, f.a.rows);
    numerics_copy(w, regular.a, f.a);
    real largest = 0;
    for (int64_t i = 0; i < f.a.rows; i++) {
        largest = MAX(largest, numerics_greatest(at(f.a, i, i), f.a.rows - i));
    }
    for (int64_t i = 0; i < f.a.rows; i++) {
        *at(regular.a, i, i) = *at(f.a, i, i) != 0 ? *at(f.a, i, i) : 0x1p-100 * (largest == 0 ? 1 : largest);
    }
    numerics_fill(result, 1, 0);
    solve_transposed_in_place(w, regular, result);
    wide determinant = determinant_of(regular);
    for (int64_t i = 0; i < result.rows * result.columns; i++) {
        result.data[i] = rounded(times(determinant, result.data[i]));
    }
}

int32_t mgrt_numerics_solve(mgrt_context *context, const mgrt_problem *p) {
    return numerics_each(context, p, solve, p->count, 2 * product_work(p->n + 40, p->n, p->k), room_for(p->n));
}

int32_t mgrt_numerics_solve_transposed(mgrt_context *context, const mgrt_problem *p) {
    return numerics_each(context, p, solve_transposed, p->count, 2 * product_work(p->n + 40, p->n, p->k),
                         room_for(p->n));
}

int32_t mgrt_numerics_det(mgrt_context *context, const mgrt_problem *p) {
    return numerics_each(context, p, det, p->count, 16.0 * (double)p->n, 0);
}

int32_t mgrt_numerics_logdet(mgrt_context *context, const mgrt_problem *p) {
    return numerics_each(context, p, logdet, p->count, 16.0 * (double)(p->n + 4), 0);
}

int32_t mgrt_numerics_cofactors(mgrt_context *context, const mgrt_problem *p) {
    return numerics_each(context, p, cofactors, p->count, 2 * product_work(p->n + 40, p->n, p->n),
                         matrix_room(p->n, p->n));
}
