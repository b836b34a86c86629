/* `fft`. Short rows are transformed side by side. A long row is read as a matrix, whose columns and then rows are. A
 * length with a large prime factor becomes a convolution of a better length. */
#include "stockham.h"

/* The longest rows that are transformed side by side, within the second-level cache; and the shortest that are folded.
 */
enum { LONG_ROW = 2048, SHORT_ROW = 64 };
/* The elements that the convolutions work on at a time. */
enum { CONVOLVED_AT_ONCE = 1 << 18 };

typedef struct {
    real *re, *im;
} signal;

/* Rows of one length. The transform may be written over them. */
typedef struct {
    signal from, to;
    int64_t rows, n;
} batch;

INLINE signal after(signal s, int64_t elements) {
    return (signal){s.re + elements, s.im + elements};
}

/* Up to a vector of them, with zeros for the rest. */
INLINE complex load(signal s, int64_t count) {
    if (count >= LANES) {
        return (complex){VECTOR(s.re), VECTOR(s.im)};
    }
    complex part = {};
    UNROLLED for (int lane = 0; lane < LANES; lane++) {
        part.re[lane] = lane < count ? s.re[lane] : 0;
        part.im[lane] = lane < count ? s.im[lane] : 0;
    }
    return part;
}

INLINE void store(signal s, complex value, int64_t count) {
    if (count >= LANES) {
        VECTOR(s.re) = value.re;
        VECTOR(s.im) = value.im;
        return;
    }
    UNROLLED for (int lane = 0; lane < LANES; lane++) {
        if (lane < count) {
            s.re[lane] = value.re[lane];
            s.im[lane] = value.im[lane];
        }
    }
}

/* A square of LANES vectors. */
INLINE void transpose(const complex *from, complex *to) {
    whole_vector re[LANES], im[LANES];
    UNROLLED for (int i = 0; i < LANES; i++) {
        re[i] = (whole_vector)from[i].re;
        im[i] = (whole_vector)from[i].im;
    }
    interleave(re, LANES);
    interleave(im, LANES);
    UNROLLED for (int i = 0; i < LANES; i++) { to[i] = (complex){(vector)re[i], (vector)im[i]}; }
}

/* For a buffer of whole squares. */
static int64_t buffer_room(int64_t n) {
    return room_for(parts_of(n, LANES) * LANES * COMPLEX_ELEMENTS);
}

static double work_of(int64_t rows, int64_t n) {
    return 12.0 * (double)rows * (double)n;
}

typedef struct {
    batch rows;
    roots unity;
} side_by_side;

static void transform_group(worker w, const void *job, int64_t group) {
    const side_by_side *all = job;
    int64_t n = all->rows.n, first = group * LANES, rows = all->rows.rows - first;
    complex *x = take(&w, buffer_room(n)), *spare = take(&w, buffer_room(n)), square[LANES];
    for (int64_t j = 0; j < n; j += LANES) {
        UNROLLED for (int i = 0; i < LANES; i++) {
            square[i] = i < rows ? load(after(all->rows.from, (first + i) * n + j), n - j) : (complex){};
        }
        transpose(square, x + j);
    }
    x = numerics_stockham(all->unity, x, spare);
    for (int64_t j = 0; j < n; j += LANES) {
        transpose(x + j, square);
        UNROLLED for (int i = 0; i < LANES; i++) {
            if (i < rows) {
                store(after(all->rows.to, (first + i) * n + j), square[i], n - j);
            }
        }
    }
}

/* One row as a matrix with columns of `down.n` and rows of `across.n`. */
typedef struct {
    signal from, to;
    roots down, across;
    /* After the columns' transforms: for each group of LANES rows, a buffer. */
    real *middle;
} folded;

INLINE complex *middle_of(const folded *f, int64_t group) {
    return (complex *)(f->middle + group * buffer_room(f->across.n));
}

static void transform_columns(worker w, const void *job, int64_t group) {
    const folded *f = job;
    int64_t height = f->down.n, width = f->across.n, first = group * LANES;
    complex *x = take(&w, buffer_room(height)), *spare = take(&w, buffer_room(height)), square[LANES];
    for (int64_t i = 0; i < height; i++) {
        x[i] = load(after(f->from, i * width + first), width - first);
    }
    x = numerics_stockham(f->down, x, spare);
    vector columns = __builtin_convertvector(lane_numbers() + first, vector);
    for (int64_t top = 0; top < height; top += LANES) {
        for (int i = 0; i < LANES; i++) {
            square[i] =
                top + i < height ? times(x[top + i], turned(columns * (real)(top + i), height * width)) : (complex){};
        }
        transpose(square, middle_of(f, top / LANES) + first);
    }
}

static void transform_rows(worker w, const void *job, int64_t group) {
    const folded *f = job;
    int64_t height = f->down.n, width = f->across.n, first = group * LANES;
    complex *x = numerics_stockham(f->across, middle_of(f, group), take(&w, buffer_room(width)));
    for (int64_t j = 0; j < width; j++) {
        store(after(f->to, j * height + first), x[j], height - first);
    }
}

/* The height of the squarest matrix that each row folds into, or 1 if rows go side by side. */
static int64_t fold_of(int64_t rows, int64_t n) {
    if (n < SHORT_ROW || (n <= LONG_ROW && 2 * rows >= LANES)) {
        return 1;
    }
    int64_t height = (int64_t)SQRT((real)n);
    while (n % height != 0) {
        height--;
    }
    return height;
}

static int64_t transform_room(int64_t rows, int64_t n) {
    int64_t height = fold_of(rows, n), width = n / height;
    return 2 * room_for(height) + 2 * room_for(width) +
           (2 + (height > 1) * parts_of(height, LANES)) * buffer_room(width);
}

/* For a length with only small prime factors. */
static void transform(worker w, batch b) {
    int64_t height = fold_of(b.rows, b.n), width = b.n / height, room = 2 * buffer_room(width);
    roots across = numerics_roots(&w, width);
    if (height == 1) {
        numerics_share(w, transform_group, &(side_by_side){b, across}, parts_of(b.rows, LANES), work_of(b.rows, b.n),
                       room);
        return;
    }
    folded f = {.down = numerics_roots(&w, height), .across = across};
    f.middle = take(&w, parts_of(height, LANES) * buffer_room(width));
    for (int64_t row = 0; row < b.rows; row++) {
        f.from = after(b.from, row * b.n);
        f.to = after(b.to, row * b.n);
        numerics_share(w, transform_columns, &f, parts_of(width, LANES), work_of(1, b.n), room);
        numerics_share(w, transform_rows, &f, parts_of(height, LANES), work_of(1, b.n), room);
    }
}

static bool has_factors_up_to(int64_t n, int64_t greatest) {
    for (int64_t factor = 2; factor <= lesser(greatest, n); factor++) {
        while (n % factor == 0) {
            n /= factor;
        }
    }
    return n == 1;
}

/* A length of only 2s, 3s and 5s, in which a convolution of two rows does not wrap round. */
static int64_t padded_length(int64_t n) {
    int64_t step = greater(LANES, (int64_t)1 << (63 - __builtin_clzll((uint64_t)n)) >> 5),
            padded = parts_of(2 * n, step) * step;
    while (!has_factors_up_to(padded, 5)) {
        padded += step;
    }
    return padded;
}

static int64_t convolved_rows(int64_t rows, int64_t padded) {
    return lesser(rows, greater(1, CONVOLVED_AT_ONCE / padded));
}

static signal take_signal(worker *w, int64_t elements) {
    return (signal){take(w, elements), take(w, elements)};
}

/* to = from * factors over n elements, and then zeros up to `length`. */
static void multiply(signal to, signal from, signal factors, int64_t n, int64_t length) {
    for (int64_t j = 0; j < length; j += LANES) {
        complex product = j < n ? times(load(after(from, j), n - j), load(after(factors, j), n - j)) : (complex){};
        store(after(to, j), product, length - j);
    }
}

/* Bluestein: since 2jk = j^2 + k^2 - (k - j)^2, the transform is a convolution with a chirp, between two products with
 * one. */
static void convolve(worker w, batch b) {
    int64_t n = b.n, padded = padded_length(n), at_once = convolved_rows(b.rows, padded);
    signal chirp = take_signal(&w, n), filter = take_signal(&w, padded), x = take_signal(&w, at_once * padded);
    for (int64_t j = 0, square = 0; j < n; j += LANES) {
        vector squares;
        for (int lane = 0; lane < LANES; lane++) {
            squares[lane] = (real)square;
            square = (square + 2 * (j + lane) + 1) % (2 * n);
        }
        store(after(chirp, j), turned(squares, 2 * n), n - j);
    }
    for (int64_t j = 0; j < padded; j++) {
        int64_t distance = lesser(j, padded - j);
        filter.re[j] = distance < n ? chirp.re[distance] / (real)padded : 0;
        filter.im[j] = distance < n ? -chirp.im[distance] / (real)padded : 0;
    }
    transform(w, (batch){filter, filter, 1, padded});
    /* Swapping the parts before and after makes a transform its inverse. */
    signal swapped = {x.im, x.re};
    for (int64_t first = 0; first < b.rows; first += at_once) {
        int64_t rows = lesser(at_once, b.rows - first);
        for (int64_t i = 0; i < rows; i++) {
            multiply(after(x, i * padded), after(b.from, (first + i) * n), chirp, n, padded);
        }
        transform(w, (batch){x, x, rows, padded});
        for (int64_t i = 0; i < rows; i++) {
            multiply(after(x, i * padded), after(x, i * padded), filter, padded, padded);
        }
        transform(w, (batch){swapped, swapped, rows, padded});
        for (int64_t i = 0; i < rows; i++) {
            multiply(after(b.to, (first + i) * n), after(x, i * padded), chirp, n, n);
        }
    }
}

static void fft(worker w, int64_t) {
    batch b = {{tensor(w, 0, 0), tensor(w, 1, 0)}, {tensor(w, 2, 0), tensor(w, 3, 0)}, w.problem->count, w.problem->n};
    (has_factors_up_to(b.n, GREATEST_RADIX) ? transform : convolve)(w, b);
}

int32_t mgrt_numerics_fft(mgrt_context *context, const mgrt_problem *problem) {
    int64_t rows = problem->count, n = problem->n;
    if (n == 0) {
        return MGRT_OK;
    } else if (has_factors_up_to(n, GREATEST_RADIX)) {
        return numerics_each(context, problem, fft, 1, work_of(rows, n), transform_room(rows, n));
    }
    int64_t padded = padded_length(n), at_once = convolved_rows(rows, padded);
    int64_t room = 2 * (room_for(n) + room_for(padded) + room_for(at_once * padded)) +
                   greater(transform_room(1, padded), transform_room(at_once, padded));
    return numerics_each(context, problem, fft, 1, work_of(rows, 4 * padded), room);
}
