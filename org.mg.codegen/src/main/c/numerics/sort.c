/* `sort` and `argsort`, by way of integer keys that are in the order of the numbers. */
#include "quicksort.h"

enum { PIECE = 1 << 15 };
static constexpr int64_t NAN_KEY = 0x7FF8'0000'0000'0000;

/* Between a number's bits and its key, both ways. Negative numbers count the wrong way round. */
INLINE int64_t flipped(int64_t bits) {
    return bits ^ (bits >> 63 & __INT64_MAX__);
}

/* Both zeros have one key, and so have all NaNs, after infinity. */
INLINE int64_t key_of(real value) {
    union {
        real value;
        int64_t bits;
    } both = {value + 0};
    return value != value ? NAN_KEY : flipped(both.bits);
}

typedef struct {
    const real *values;
    key *keys;
    int64_t count;
    /* For argsort, the low bits of a key that hold its position instead. */
    int64_t position_mask;
} line;

static void make_keys(worker, const void *job, int64_t piece) {
    line l = *(const line *)job;
    for (int64_t i = piece * PIECE, end = lesser(i + PIECE, l.count); i < end; i++) {
        l.keys[i] = (key_of(l.values[i]) & ~l.position_mask) | (i & l.position_mask);
    }
}

static void make_values(worker, const void *job, int64_t piece) {
    line l = *(const line *)job;
    for (int64_t i = piece * PIECE, end = lesser(i + PIECE, l.count); i < end; i++) {
        l.keys[i] = flipped(l.keys[i]);
    }
}

static void over_line(worker w, numerics_piece run, const line *l) {
    numerics_share(w, run, l, parts_of(l->count, PIECE), (double)l->count, 0);
}

/* The zeros get their signs back, in their first order. */
static void restore_zeros(const real *values, real *sorted, int64_t count) {
    int64_t first = 0;
    for (int64_t end = count; first < end;) {
        int64_t middle = (first + end) / 2;
        *(sorted[middle] < 0 ? &first : &end) = middle + (sorted[middle] < 0);
    }
    for (int64_t i = 0; first < count && sorted[first] == 0; i++) {
        if (values[i] == 0) {
            sorted[first++] = values[i];
        }
    }
}

static void sort(worker w, int64_t item) {
    line l = {tensor(w, 0, item), (key *)tensor(w, 1, item), w.problem->n, 0};
    key *spare = take(&w, l.count);
    over_line(w, make_keys, &l);
    numerics_quicksort(w, l.keys, spare, l.count);
    over_line(w, make_values, &l);
    restore_zeros(l.values, tensor(w, 1, item), l.count);
}

/* Each key has given up its low bits to its position. Those that tie in the `known` bits of their value that have been
 * compared are sorted again by its next bits. */
static void sort_with_positions(worker w, line l, key *spare, int known) {
    numerics_quicksort(w, l.keys, spare, l.count);
    for (int64_t start = 0, end; known < 64 && start < l.count; start = end) {
        for (end = start + 1; end < l.count && (l.keys[end] | l.position_mask) == (l.keys[start] | l.position_mask);) {
            end++;
        }
        if (end - start > 1) {
            bool is_sorted = true;
            for (int64_t i = start; i < end; i++) {
                int64_t position = l.keys[i] & l.position_mask;
                /* Two bits stay clear, so that these keys are neither negative nor the greatest. */
                l.keys[i] =
                    ((int64_t)((uint64_t)key_of(l.values[position]) << known >> 2) & ~l.position_mask) | position;
                is_sorted &= i == start || l.keys[i - 1] < l.keys[i];
            }
            int more = __builtin_clzll((uint64_t)l.position_mask) - 2;
            if (!is_sorted || known + more < 64) {
                sort_with_positions(w, (line){l.values, l.keys + start, end - start, l.position_mask}, spare,
                                    known + more);
            }
        }
    }
}

static void argsort(worker w, int64_t item) {
    int64_t count = w.problem->n;
    int known = __builtin_clzll((uint64_t)count | 1);
    real *positions = tensor(w, 1, item);
    line l = {tensor(w, 0, item), (key *)positions, count, (int64_t)(~(uint64_t)0 >> known)};
    key *spare = take(&w, count);
    over_line(w, make_keys, &l);
    sort_with_positions(w, l, spare, known);
    for (int64_t i = 0; i < count; i++) {
        positions[i] = (real)(l.keys[i] & l.position_mask);
    }
}

int32_t mgrt_numerics_sort(mgrt_context *context, const mgrt_problem *problem) {
    return numerics_each(context, problem, sort, problem->count, 16.0 * (double)problem->n, room_for(problem->n));
}

int32_t mgrt_numerics_argsort(mgrt_context *context, const mgrt_problem *problem) {
    return numerics_each(context, problem, argsort, problem->count, 24.0 * (double)problem->n, room_for(problem->n));
}
