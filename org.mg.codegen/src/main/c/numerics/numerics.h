/* Scans, sorts, Fourier transforms and factorisations. This folder is compiled once for each kind of CPU, and linked
 * only into programs that use it. `Algorithm` in the Java code lists each function's operands and results.
 *
 * Work is cut into pieces by its sizes, or in ways that leave each element's arithmetic the same. So the number of
 * threads never changes a result. */
#pragma once

#include "mgrt.h"

typedef double real;
static constexpr real EPSILON = 0x1p-52;

#if defined(__AVX512F__)
enum { LANES = 8 };
#elif defined(__AVX2__)
enum { LANES = 4 };
#else
enum { LANES = 2 };
#endif

/* A register of them, at any address. */
typedef real vector __attribute__((ext_vector_type(LANES), aligned(sizeof(real)), may_alias));
typedef __INTPTR_TYPE__ whole_vector __attribute__((ext_vector_type(LANES), aligned(sizeof(int64_t)), may_alias));

#define INLINE [[gnu::always_inline]] static inline
#define UNROLLED _Pragma("clang loop unroll(full)")
/* Unrolled in full if it turns out to be short. */
#define TINY_LOOP _Pragma("clang loop unroll_count(8)")
/* For what is left after whole vectors. */
#define SCALAR_LOOP _Pragma("clang loop vectorize(disable) unroll(disable)")
#define VECTOR(address) (*(vector *)(address))
#define MIN(a, b) __builtin_elementwise_min(a, b)
#define MAX(a, b) __builtin_elementwise_max(a, b)
#define ABS(a) __builtin_elementwise_abs(a)
#define SQRT(a) __builtin_elementwise_sqrt(a)

INLINE int64_t lesser(int64_t a, int64_t b) {
    return a < b ? a : b;
}

INLINE int64_t greater(int64_t a, int64_t b) {
    return a > b ? a : b;
}

INLINE int64_t parts_of(int64_t count, int64_t size) {
    return (count + size - 1) / size;
}

/* 0, 1, 2, ... */
INLINE whole_vector lane_numbers(void) {
    whole_vector numbers;
    UNROLLED for (int lane = 0; lane < LANES; lane++) { numbers[lane] = lane; }
    return numbers;
}

/* Lane by lane, by the result of a comparison, which is all ones where it holds. */
#define CHOSEN(holds, then, otherwise) (((holds) & (whole_vector)(then)) | (~(holds) & (whole_vector)(otherwise)))

/* The elements of the first or the second halves of two vectors, in turns. */
INLINE whole_vector zipped(whole_vector a, whole_vector b, int half) {
    whole_vector both;
    UNROLLED for (int lane = 0; lane < LANES; lane++) { both[lane] = (lane % 2 ? b : a)[(half * LANES + lane) / 2]; }
    return both;
}

/* Transposes `count` vectors, a power of two: lane 0 of each comes first, then lane 1 of each, and so on. */
INLINE void interleave(whole_vector *vectors, int count) {
    UNROLLED for (int round = 0; round < __builtin_ctz((unsigned)count); round++) {
        whole_vector next[16];
        UNROLLED for (int i = 0; i < count; i++) { next[i] = zipped(vectors[i / 2], vectors[(i + count) / 2], i % 2); }
        UNROLLED for (int i = 0; i < count; i++) { vectors[i] = next[i]; }
    }
}

/* The generated product kernel: c = scale * a @ b, or that added to c. Each matrix has its strides after it. */
typedef void (*mgrt_product)(int64_t m, int64_t n, int64_t k, real scale, int64_t adds, const real *a, int64_t a_row,
                             int64_t a_column, const real *b, int64_t b_row, int64_t b_column, real *c, int64_t c_row,
                             real *scratch);

/* One call from generated code, for a batch of `count` items. */
typedef struct {
    int64_t count, m, n, k;
    /* Null if the matrices are small. */
    mgrt_product product;
    /* The most columns that it packs at a time. */
    int64_t product_columns;
    const char *site;
    int64_t tensor_count;
    /* The operands and then the results, each with the elements that one item has. */
    struct {
        real *data;
        int64_t stride;
    } tensors[];
} mgrt_problem;

/* A thread, with its working memory. It is passed by value, so what a function takes is free again when it returns. */
typedef struct {
    const mgrt_problem *problem;
    /* Null inside a piece of shared work, which is not shared out again. */
    mgrt_context *context;
    real *product_scratch;
    real *free, *end;
} worker;

INLINE real *tensor(worker w, int position, int64_t item) {
    return w.problem->tensors[position].data + item * w.problem->tensors[position].stride;
}

/* The working memory that so many elements take up: whole cache lines. */
INLINE int64_t room_for(int64_t elements) {
    return parts_of(elements, 8) * 8;
}

INLINE void *take(worker *w, int64_t elements) {
    real *taken = w->free;
    w->free += room_for(elements);
    if (w->free > w->end) {
        __builtin_trap();
    }
    return taken;
}

/* workers.c. `work` is in the units of mgrt_parallel, and `room` is the working memory that one item or piece takes. */
typedef void (*numerics_item)(worker w, int64_t item);
int32_t numerics_each(mgrt_context *context, const mgrt_problem *problem, numerics_item run, int64_t items, double work,
                      int64_t room);
typedef void (*numerics_piece)(worker w, const void *job, int64_t piece);
/* The caller must have the room too. */
void numerics_share(worker w, numerics_piece run, const void *job, int64_t pieces, double work, int64_t room);

INLINE int64_t threads_for(worker w, double work) {
    return w.context ? mgrt_threads_for(w.context, work) : 1;
}
