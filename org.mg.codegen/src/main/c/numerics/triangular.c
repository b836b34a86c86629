/* Triangular systems. A large one is halved again and again, which leaves nearly all the work to the product kernel. */
#include "matrix.h"

/* The most rows that are solved directly, and the fewest right sides that are solved together. */
enum { FEW_ROWS = 16, FEW_COLUMNS = 4, STRIP_VECTORS = 4, STRIP = STRIP_VECTORS * LANES };

typedef struct {
    matrix a, b;
    bool is_upper, has_unit_diagonal;
    /* Of a thread's share of the right sides. */
    int64_t columns;
} system;

/* Row i needs the rows from `known` on, up to itself or to the end. */
typedef struct {
    int64_t i, known, count;
} step;

INLINE step step_of(system s, int64_t number) {
    int64_t last = s.a.rows - 1;
    return s.is_upper ? (step){last - number, last - number + 1, number} : (step){number, 0, number};
}

/* One right side, with the triangle read along its rows or its columns, whichever lie in memory. */
static void solve_vector(system s, real *x) {
    for (int64_t number = 0; number < s.a.rows; number++) {
        step next = step_of(s, number);
        if (s.a.column_step == 1) {
            x[next.i] -= dot(at(s.a, next.i, next.known), x + next.known, next.count);
        }
        x[next.i] /= s.has_unit_diagonal ? 1 : *at(s.a, next.i, next.i);
        if (s.a.column_step != 1) {
            int64_t waiting = s.is_upper ? 0 : next.i + 1;
            add_multiple(x + waiting, -x[next.i], at(s.a, waiting, next.i), s.a.rows - 1 - number);
        }
    }
}

INLINE void solve_strip(system s, int64_t column, int vectors) {
    for (int64_t number = 0; number < s.a.rows; number++) {
        step next = step_of(s, number);
        vector sums[STRIP_VECTORS];
        UNROLLED for (int v = 0; v < vectors; v++) { sums[v] = VECTOR(at(s.b, next.i, column) + v * LANES); }
        for (int64_t j = next.known; j < next.known + next.count; j++) {
            UNROLLED for (int v = 0; v < vectors; v++) {
                sums[v] -= *at(s.a, next.i, j) * VECTOR(at(s.b, j, column) + v * LANES);
            }
        }
        UNROLLED for (int v = 0; v < vectors; v++) {
            VECTOR(at(s.b, next.i, column) + v * LANES) =
                s.has_unit_diagonal ? sums[v] : sums[v] / *at(s.a, next.i, next.i);
        }
    }
}

static void solve_directly(system s) {
    int64_t column = 0;
    for (; column + STRIP <= s.b.columns; column += STRIP) {
        solve_strip(s, column, STRIP_VECTORS);
    }
    for (; column + LANES <= s.b.columns; column += LANES) {
        solve_strip(s, column, 1);
    }
    for (; column < s.b.columns; column++) {
        for (int64_t number = 0; number < s.a.rows; number++) {
            step next = step_of(s, number);
            real sum = *at(s.b, next.i, column);
            for (int64_t j = next.known; j < next.known + next.count; j++) {
                sum -= *at(s.a, next.i, j) * *at(s.b, j, column);
            }
            *at(s.b, next.i, column) = s.has_unit_diagonal ? sum : sum / *at(s.a, next.i, next.i);
        }
    }
}

static system rows_of(system s, int64_t first, int64_t count) {
    s.a = block(s.a, first, first, count, count);
    s.b = block(s.b, first, 0, count, s.b.columns);
    return s;
}

static void solve_by_halves(worker w, system s) {
    int64_t n = s.a.rows;
    if (n <= FEW_ROWS) {
        solve_directly(s);
        return;
    }
    /* The rows that the product updates are whole register tiles. */
    int64_t later = parts_of(n, 24) * 12, sooner = n - later;
    int64_t first = s.is_upper ? later : 0, second = s.is_upper ? 0 : sooner;
    system known = rows_of(s, first, sooner), waiting = rows_of(s, second, later);
    solve_by_halves(w, known);
    numerics_multiply(w, waiting.b, true, -1, block(s.a, second, first, later, sooner), known.b);
    solve_by_halves(w, waiting);
}

static void solve_share(worker w, const void *job, int64_t share) {
    system s = *(const system *)job;
    s.b = block(s.b, 0, share * s.columns, s.b.rows, lesser(s.columns, s.b.columns - share * s.columns));
    solve_by_halves(w, s);
}

void numerics_substitute(worker w, matrix a, triangle part, matrix b) {
    system s = {a, b, part & UPPER, part & UNIT_DIAGONAL, 0};
    if (a.rows > FEW_ROWS && b.columns < FEW_COLUMNS) {
        real *x = take(&w, a.rows);
        for (int64_t j = 0; j < b.columns; j++) {
            for (int64_t i = 0; i < a.rows; i++) {
                x[i] = *at(b, i, j);
            }
            solve_vector(s, x);
            for (int64_t i = 0; i < a.rows; i++) {
                *at(b, i, j) = x[i];
            }
        }
    } else if (b.columns <= STRIP) {
        solve_by_halves(w, s);
    } else {
        double work = product_work(a.rows + FEW_ROWS, a.rows, b.columns);
        s.columns = parts_of(b.columns, threads_for(w, work) * STRIP) * STRIP;
        numerics_share(w, solve_share, &s, parts_of(b.columns, s.columns), work, 0);
    }
}

static void solve_item(worker w, int64_t item, triangle part) {
    int64_t n = w.problem->n, k = w.problem->k, regular = 0;
    matrix a = matrix_of(w, 0, item, n, n), x = matrix_of(w, 2, item, n, k);
    memcpy(x.data, tensor(w, 1, item), (size_t)(n * k) * sizeof(real));
    numerics_substitute(w, a, part, x);
    while (regular < n && *at(a, regular, regular) != 0) {
        regular++;
    }
    *tensor(w, 3, item) = regular < n ? (real)regular + 1 : 0;
}

static void solve_lower(worker w, int64_t item) {
    solve_item(w, item, LOWER);
}

static void solve_upper(worker w, int64_t item) {
    solve_item(w, item, UPPER);
}

int32_t mgrt_numerics_solve_lower(mgrt_context *context, const mgrt_problem *p) {
    return numerics_each(context, p, solve_lower, p->count, product_work(p->n + 40, p->n, p->k), room_for(p->n));
}

int32_t mgrt_numerics_solve_upper(mgrt_context *context, const mgrt_problem *p) {
    return numerics_each(context, p, solve_upper, p->count, product_work(p->n + 40, p->n, p->k), room_for(p->n));
}
