#include "spectral.h"

/* A backlog holds so many rotations for each row. */
enum { ROTATIONS_PER_ROW = 32, STRIP_VECTORS = 4, STRIP = STRIP_VECTORS * LANES, PATIENT_SWEEPS = 8 };

int64_t numerics_backlog_room(int64_t rows) {
    return 2 * room_for(2 * ROTATIONS_PER_ROW * rows);
}

backlog numerics_backlog(worker *w, matrix rows) {
    /* Rows are turned in whole vectors, so their padding takes part. */
    int64_t columns = room_for(rows.columns), room = numerics_backlog_room(rows.rows) / 2;
    numerics_fill(block(rows, 0, rows.columns, rows.rows, columns - rows.columns), 0, 0);
    return (backlog){block(rows, 0, 0, rows.rows, columns), take(w, room), take(w, room), 0, 0};
}

rotation *numerics_sweep(worker w, backlog *log, int64_t first, int64_t last) {
    if (log->rotation_count + last - first > ROTATIONS_PER_ROW * log->rows.rows) {
        numerics_catch_up(w, log);
    }
    log->sweeps[2 * log->sweep_count] = first;
    log->sweeps[2 * log->sweep_count++ + 1] = last;
    log->rotation_count += last - first;
    return log->rotations + log->rotation_count - (last - first);
}

/* The lower row of each rotation stays in registers, as the upper row of the next. */
INLINE void turn_strip(const backlog *log, int64_t column, int vectors) {
    const rotation *next = log->rotations;
    int64_t step = log->rows.row_step;
    for (int64_t sweep = 0; sweep < log->sweep_count; sweep++) {
        real *row = at(log->rows, log->sweeps[2 * sweep], column),
             *end = at(log->rows, log->sweeps[2 * sweep + 1], column);
        vector upper[STRIP_VECTORS];
        UNROLLED for (int v = 0; v < vectors; v++) { upper[v] = VECTOR(row + v * LANES); }
        for (; row < end; row += step) {
            rotation r = *next++;
            UNROLLED for (int v = 0; v < vectors; v++) {
                vector lower = VECTOR(row + step + v * LANES), kept = r.cosine * lower;
                VECTOR(row + v * LANES) = r.cosine * upper[v] + r.sine * lower;
                upper[v] = kept - r.sine * upper[v];
            }
        }
        UNROLLED for (int v = 0; v < vectors; v++) { VECTOR(row + v * LANES) = upper[v]; }
    }
}

static void turn_piece(worker, const void *job, int64_t piece) {
    const backlog *log = job;
    if ((piece + 1) * STRIP <= log->rows.columns) {
        turn_strip(log, piece * STRIP, STRIP_VECTORS);
        return;
    }
    for (int64_t column = piece * STRIP; column < log->rows.columns; column += LANES) {
        turn_strip(log, column, 1);
    }
}

void numerics_catch_up(worker w, backlog *log) {
    int64_t columns = log->rows.columns;
    numerics_share(w, turn_piece, log, parts_of(columns, STRIP), (double)log->rotation_count * (double)columns, 0);
    log->rotation_count = log->sweep_count = 0;
}

static bool falls_apart(const band *b, int64_t row) {
    real size = ABS(b->beside[row]);
    return !(size > b->negligible && size > EPSILON / 4 * (ABS(b->diagonal[row]) + ABS(b->diagonal[row + 1])));
}

bool numerics_next_part(band *b) {
    b->sweeps++;
    b->negligible = b->sweeps < PATIENT_SWEEPS       ? EPSILON * EPSILON
                    : b->sweeps < 8 * PATIENT_SWEEPS ? EPSILON / 4
                                                     : 2 * b->negligible;
    for (; b->last > 0 && falls_apart(b, b->last - 1); b->last--) {
        b->sweeps = 0;
    }
    for (b->first = b->last; b->first > 0 && !falls_apart(b, b->first - 1);) {
        b->first--;
    }
    if (b->first > 0) {
        b->beside[b->first - 1] = 0;
    }
    return b->last > 0;
}

real numerics_unit(matrix dense) {
    union {
        real value;
        int64_t bits;
    } greatest = {numerics_greatest(dense.data, dense.rows * dense.columns)};
    if (!(greatest.value < __builtin_inf())) {
        return __builtin_nan("");
    }
    greatest.bits = greatest.bits >> 52 << 52;
    return MIN(MAX(greatest.value, 0x1p-1022), 0x1p1022);
}

void numerics_order(const real *values, int64_t *order, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        int64_t place = i;
        for (; place > 0 && values[order[place - 1]] > values[i]; place--) {
            order[place] = order[place - 1];
        }
        order[place] = i;
    }
}

bool numerics_leads_negative(const real *x, int64_t count) {
    real nearly_greatest = numerics_greatest(x, count) * (1 - 1e-12);
    while (ABS(*x) < nearly_greatest) {
        x++;
    }
    return *x < 0;
}
