/* A quicksort of integers that partitions a vector at a time, and ends in a sorting network in registers. */
#include "quicksort.h"

enum { MOST_VECTORS = 16, FEW = MOST_VECTORS * LANES, SAMPLES = 16, MOST_SHARED = 64, SHARES_PER_THREAD = 8 };

/* The levels that sampled pivots get. A run that is still long then has met an order that defeats them. */
enum { SAMPLED_LEVELS = 64 };

/* Keys on their way home. Each partition moves them between two buffers, one of which is their home. */
typedef struct {
    key *keys, *spare, *home;
    int64_t count, level;
} run;

/* One step of Batcher's bitonic sort: element i meets element i ^ flip, and the lesser goes first. Element i is in
 * vector i % count, so that most steps compare whole vectors, with no shuffle. */
INLINE void exchange(whole_vector *vectors, int count, int flip) {
    int across = flip % count, within = flip / count;
    whole_vector next[MOST_VECTORS];
    UNROLLED for (int i = 0; i < count; i++) {
        whole_vector other = __builtin_shufflevector(vectors[i ^ across], lane_numbers() ^ within);
        whole_vector is_first = lane_numbers() * count + i < (lane_numbers() ^ within) * count + (i ^ across);
        next[i] = CHOSEN(is_first, MIN(vectors[i], other), MAX(vectors[i], other));
    }
    UNROLLED for (int i = 0; i < count; i++) { vectors[i] = next[i]; }
}

/* For at least one vector of keys. A vector that would reach past them steps back, and ignores what it sees again. */
INLINE void sort_in_registers(const key *from, key *to, int64_t length, int count) {
    whole_vector vectors[MOST_VECTORS];
    UNROLLED for (int i = 0; i < count; i++) {
        int64_t start = lesser(i * LANES, length - LANES);
        vectors[i] = CHOSEN(lane_numbers() + start >= i * LANES, *(const whole_vector *)(from + start), __INT64_MAX__);
    }
    int levels = __builtin_ctz((unsigned)(count * LANES));
    UNROLLED for (int level = 1; level <= levels; level++) {
        UNROLLED for (int step = 0; step < levels; step++) {
            if (step < level) {
                exchange(vectors, count, step == 0 ? (1 << level) - 1 : 1 << (level - 1 - step));
            }
        }
    }
    interleave(vectors, count);
    memcpy(to, vectors, (size_t)length * sizeof *to);
}

static void sort_few(const key *from, key *to, int64_t length) {
    if (length > 8 * LANES) {
        sort_in_registers(from, to, length, 16);
    } else if (length > 4 * LANES) {
        sort_in_registers(from, to, length, 8);
    } else if (length > 2 * LANES) {
        sort_in_registers(from, to, length, 4);
    } else if (length >= LANES) {
        sort_in_registers(from, to, length, 2);
    } else {
        for (int64_t i = 0; i < length; i++) {
            int64_t next = from[i], place = i;
            for (; place > 0 && to[place - 1] > next; place--) {
                to[place] = to[place - 1];
            }
            to[place] = next;
        }
    }
}

/* For each set of lanes, a byte for each place: the shuffle that moves those lanes first, and the others after them. */
#define IS_SET(mask, lane) ((mask) >> (lane) & 1)
#define BEFORE(mask, lane) __builtin_popcount((mask) & ((1u << (lane)) - 1))
#define PLACE(mask, lane) (IS_SET(mask, lane) ? BEFORE(mask, lane) : BEFORE(mask, 8) + (lane) - BEFORE(mask, lane))
#define LANE(mask, lane) ((uint64_t)(lane) << 8 * PLACE(mask, lane))
#define SHUFFLE(m) LANE(m, 1) | LANE(m, 2) | LANE(m, 3) | LANE(m, 4) | LANE(m, 5) | LANE(m, 6) | LANE(m, 7)
#define SHUFFLES_4(m) SHUFFLE(m), SHUFFLE(m + 1), SHUFFLE(m + 2), SHUFFLE(m + 3)
#define SHUFFLES_16(m) SHUFFLES_4(m), SHUFFLES_4(m + 4), SHUFFLES_4(m + 8), SHUFFLES_4(m + 12)
#define SHUFFLES_64(m) SHUFFLES_16(m), SHUFFLES_16(m + 16), SHUFFLES_16(m + 32), SHUFFLES_16(m + 48)
static const uint64_t SHUFFLES[] = {SHUFFLES_64(0u), SHUFFLES_64(64u), SHUFFLES_64(128u), SHUFFLES_64(192u)};

typedef bool lane_set __attribute__((ext_vector_type(LANES)));

/* Copies the keys below the pivot to the front, and the others to the back. Gives how many are below it. */
static int64_t partition(const key *from, key *to, int64_t count, int64_t pivot) {
    int64_t low = 0, high = count, i = 0;
    for (; i < count % LANES; i++) {
        to[low] = to[high - 1] = from[i];
        low += from[i] < pivot;
        high -= from[i] >= pivot;
    }
    /* The whole vector goes to both ends. Its surplus lands in the gap between them, and is overwritten later. */
    for (; i < count; i += LANES) {
        whole_vector keys = *(const whole_vector *)(from + i);
        union {
            lane_set lanes;
            unsigned char bits;
        } below = {__builtin_convertvector(keys < pivot, lane_set)};
        unsigned mask = below.bits & ((1u << LANES) - 1);
        whole_vector parted =
            __builtin_shufflevector(keys, (whole_vector)(int64_t)SHUFFLES[mask] >> 8 * lane_numbers());
        *(whole_vector *)(to + low) = *(whole_vector *)(to + high - LANES) = parted;
        low += __builtin_popcount(mask);
        high -= LANES - __builtin_popcount(mask);
    }
    return low;
}

/* The median of a sample, or in the end the middle of the keys' range, which can be halved only 64 times. */
static int64_t choose_pivot(run r) {
    if (r.level < SAMPLED_LEVELS) {
        key samples[SAMPLES];
        for (int64_t i = 0; i < SAMPLES; i++) {
            samples[i] = r.keys[(2 * i + 1) * r.count / (2 * SAMPLES)];
        }
        sort_few(samples, samples, SAMPLES);
        return samples[SAMPLES / 2];
    }
    int64_t least = r.keys[0], greatest = least;
    for (int64_t i = 0; i < r.count; i++) {
        least = lesser(least, r.keys[i]);
        greatest = greater(greatest, r.keys[i]);
    }
    return least + (int64_t)(((uint64_t)greatest - (uint64_t)least) / 2);
}

/* Leaves the lower keys in the run, and gives the others. */
static run split(run *r) {
    int64_t pivot = choose_pivot(*r);
    int64_t low = partition(r->keys, r->spare, r->count, pivot), unsorted = low;
    if (low == 0) {
        /* The pivot is the least key, so all its copies are in place at once. */
        low = partition(r->keys, r->spare, r->count, pivot + 1);
        memmove(r->home, r->spare, (size_t)low * sizeof(key));
    }
    run high = {r->spare + low, r->keys + low, r->home + low, r->count - low, r->level + 1};
    *r = (run){r->spare, r->keys, r->home, unsorted, r->level + 1};
    return high;
}

static void sort_run(run r) {
    while (r.count > FEW) {
        sort_run(split(&r));
    }
    sort_few(r.keys, r.home, r.count);
}

typedef struct {
    run *runs;
    int64_t count;
} shared_runs;

static void split_piece(worker, const void *job, int64_t piece) {
    const shared_runs *all = job;
    if (all->runs[piece].count > FEW) {
        all->runs[all->count + piece] = split(&all->runs[piece]);
    } else {
        all->runs[all->count + piece] = (run){};
    }
}

static void sort_piece(worker, const void *job, int64_t piece) {
    sort_run(((const shared_runs *)job)->runs[piece]);
}

void numerics_quicksort(worker w, key *keys, key *spare, int64_t count) {
    run runs[MOST_SHARED];
    runs[0] = (run){keys, spare, keys, count, 0};
    shared_runs all = {runs, 1};
    double work = 8.0 * (double)count;
    int64_t threads = threads_for(w, work);
    for (; threads > 1 && all.count < lesser(SHARES_PER_THREAD * threads, MOST_SHARED); all.count *= 2) {
        numerics_share(w, split_piece, &all, all.count, work, 0);
    }
    numerics_share(w, sort_piece, &all, all.count, work, 0);
}
