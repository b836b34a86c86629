/* Cuts a product into pieces for the threads. How an element is summed depends on the sizes alone. */
#include "product.h"

enum {
    /* With so many pieces for each thread, an uneven share does little harm. */
    ENOUGH_PIECES = 8,
    /* With so many rows, packing b again costs less than waiting for the thread with the wider block. */
    ROWS_WORTH_SPLITTING = 192,
    /* A result this small cannot keep many threads busy, so a long sum is split into parts. */
    SMALL_RESULT = 8192,
    TERMS_PER_PART = 1024,
    MAX_PARTS = 32,
    /* Of a product with a vector, which reads its matrix best in long stretches. */
    STREAMED_COLUMNS = 1024,
};

/* A multiply-add of one byte in a register tile, and an element of c, in the units of mgrt_parallel. */
static constexpr double WORK_PER_BYTE = 0.05, WORK_PER_RESULT = 2;

typedef struct {
    const mgrt_contraction *product;
    int64_t batch, rows, columns, terms;
    /* Of one piece. */
    int64_t height, width;
    int64_t parts;
    /* The sums of each part, if there are several. */
    char *partial;
    mgrt_with_vector with_vector;
} plan;

static plan plan_for(const mgrt_contraction *product) {
    const mgrt_loop *rows = product->loops + product->batch_loops;
    return (plan){product,
                  points_of(product->loops, product->batch_loops),
                  points_of(rows, product->row_loops),
                  product->column.extent,
                  points_of(rows + product->row_loops, product->term_loops),
                  .parts = 1};
}

/* With one row or one column, each element of the matrix is used once, so packing it would cost more than the product.
 */
static mgrt_with_vector vector_kernel(const plan *p) {
    const mgrt_contraction *product = p->product;
    mgrt_loop term = product->loops[product->batch_loops + product->row_loops];
    if (p->columns == 1 && term.a == 1 && term.b == 1 && product->kernels.times_column) {
        return product->kernels.times_column;
    }
    return p->rows == 1 && product->column.b == 1 ? product->kernels.row_times : nullptr;
}

static void multiply_by_vector(const plan *p, mgrt_block block) {
    const mgrt_contraction *product = p->product;
    mgrt_type type = product->kernels.type;
    mgrt_loop row = product->loops[product->batch_loops], term = product->loops[product->batch_loops + 1];
    int64_t height = block.rows.to - block.rows.from, width = block.columns.to - block.columns.from;
    char *c = block.c + (block.rows.from * row.c + block.columns.from) * type;
    bool is_column = p->with_vector == product->kernels.times_column;
    for (int64_t i = 0; !block.adds && i < height * width; i++) {
        mgrt_set(c, type, is_column ? i * row.c : i, 0);
    }
    p->with_vector(block.a + block.rows.from * row.a * type, block.b + block.columns.from * type, c, height * width,
                   p->terms, is_column ? row.a : term.b, is_column ? row.c : term.a);
}

/* Takes the last digit off a piece's number, and gives that stretch of so many. */
static span next_span(int64_t *number, int64_t length, int64_t total) {
    int64_t count = parts_of(total, length), from = *number % count * length;
    *number /= count;
    return (span){from, lesser(from + length, total)};
}

/* Whether each piece is a whole matrix of a batch, and a single block. */
static bool has_small_matrices(const plan *p) {
    return p->batch > 1 && !p->with_vector && p->terms <= BLOCK_TERMS && p->height >= p->rows && p->width >= p->columns;
}

static void run_pieces(const void *arguments, int64_t begin, int64_t end, void *scratch) {
    const plan *p = arguments;
    const mgrt_contraction *product = p->product;
    mgrt_type type = product->kernels.type;
    for (int64_t piece = begin; piece < end;) {
        int64_t number = piece;
        mgrt_block block = {.adds = product->adds, .terms = {0, p->terms}, .batch = {.extent = 1}};
        if (has_small_matrices(p)) {
            block.batch = product->loops[product->batch_loops - 1];
            block.batch.extent = lesser(end - piece, block.batch.extent - piece % block.batch.extent);
        }
        piece += block.batch.extent;
        block.columns = next_span(&number, p->width, p->columns);
        block.rows = next_span(&number, p->height, p->rows);
        mgrt_loop at = locate(product->loops, product->batch_loops, number % p->batch);
        block.a = product->a + at.a * type;
        block.b = product->b + at.b * type;
        block.c = product->c + at.c * type;
        if (p->partial) {
            int64_t part = number / p->batch;
            block.terms = (span){part * p->terms / p->parts, (part + 1) * p->terms / p->parts};
            block.c = p->partial + number * p->rows * p->columns * type;
            block.c_row = p->columns;
            block.adds = false;
        }
        p->with_vector ? multiply_by_vector(p, block) : mgrt_multiply_block(product, block, scratch);
    }
}

static void join_parts(const plan *p) {
    const mgrt_contraction *product = p->product;
    mgrt_type type = product->kernels.type;
    int64_t results = p->batch * p->rows * p->columns;
    for (int64_t part = 1; part < p->parts; part++) {
        mgrt_add(p->partial, p->partial + part * results * type, type, results);
    }
    for (int64_t row = 0; row < p->batch * p->rows; row++) {
        char *c = product->c + locate(product->loops, product->batch_loops + product->row_loops, row).c * type;
        const char *sums = p->partial + row * p->columns * type;
        product->adds ? mgrt_add(c, sums, type, p->columns) : (void)memcpy(c, sums, (size_t)(p->columns * type));
    }
}

static int64_t pieces_of(const plan *p) {
    return p->parts * p->batch * parts_of(p->rows, p->height) * parts_of(p->columns, p->width);
}

/* Rows are split only where threads need it, since each part packs b again. */
static void cut(plan *p, int64_t threads) {
    const mgrt_product_kernels *kernels = &p->product->kernels;
    int64_t widest = p->with_vector ? STREAMED_COLUMNS : kernels->block_columns;
    p->width = even_part(p->columns, parts_of(p->columns, widest), kernels->tile_vectors * kernels->lanes);
    p->height = p->rows;
    int64_t unsplit = pieces_of(p);
    bool is_even = unsplit % threads == 0 && (p->columns % p->width == 0 || p->rows < ROWS_WORTH_SPLITTING);
    if (p->product->chosen_tile) {
        p->width = p->height = p->product->chosen_tile;
    } else if (!is_even && unsplit < threads * ENOUGH_PIECES) {
        p->height = even_part(p->rows, threads, kernels->tile_rows);
    }
}

int32_t mgrt_contract(mgrt_context *context, const mgrt_contraction *product) {
    plan p = plan_for(product);
    mgrt_type type = product->kernels.type;
    int64_t results = p.batch * p.rows * p.columns;
    if (results == 0) {
        return MGRT_OK;
    }
    p.with_vector = vector_kernel(&p);
    if (!p.with_vector && !product->keeps_order && results <= SMALL_RESULT && p.terms >= 2 * TERMS_PER_PART) {
        p.parts = (int64_t)1 << (63 - __builtin_clzll((uint64_t)lesser(MAX_PARTS, p.terms / TERMS_PER_PART)));
        p.partial = mgrt_allocate(context, type, 2, (int64_t[]){p.parts, results}, "a product's working memory");
        if (!p.partial) {
            return MGRT_FAILED;
        }
    }
    double work = (double)results * (WORK_PER_RESULT + (double)p.terms * (double)type * WORK_PER_BYTE);
    cut(&p, mgrt_threads_for(context, work));
    int64_t scratch = p.with_vector ? 0 : mgrt_block_scratch(type, product->kernels.block_columns);
    int32_t status = mgrt_parallel(context, run_pieces, &p, pieces_of(&p), work, scratch);
    if (p.partial && status == MGRT_OK) {
        join_parts(&p);
        mgrt_release(context, p.partial);
    }
    return status;
}

void mgrt_contract_alone(const mgrt_contraction *product, void *scratch) {
    plan p = plan_for(product);
    mgrt_block whole = {product->a,     product->b,   product->c,   0, product->adds, {0, p.rows},
                        {0, p.columns}, {0, p.terms}, {.extent = 1}};
    mgrt_multiply_block(product, whole, scratch);
}
