/* One thread's block of a product. Some terms of b are packed into panels that stay in the second-level cache. A few
 * rows of a, which stay in the first, then meet each panel in a tile of registers. */
#include "product.h"

/* The rows that one call of a kernel takes, unless they are packed. It is a multiple of each tile's rows. */
enum { ROWS_AT_ONCE = 192 };
enum { CLOSE_BYTES = 512 };

/* Offsets in two tensors: of rows in a and c, or of terms in a and b. */
typedef struct {
    int64_t a[BLOCK_TERMS + MAX_TILE_ROWS], other[BLOCK_TERMS + MAX_TILE_ROWS];
} offsets;

/* It goes through the last loop in runs, and divides only where the loop before that starts again. */
static void tabulate(offsets *table, const mgrt_loop *loops, int64_t count, span points) {
    mgrt_loop last = loops[count - 1], before = count > 1 ? loops[count - 2] : (mgrt_loop){.extent = 1}, run = {};
    int64_t total = points.to - points.from, step = last.b + last.c, runs_left = 0;
    int64_t inside = points.from > 0 && count > 1 ? points.from % last.extent : points.from;
    for (int64_t done = 0; done < total; inside = 0, runs_left--) {
        if (runs_left == 0) {
            int64_t number = count > 1 ? (points.from + done) / last.extent : 0;
            run = locate(loops, count - 1, number);
            runs_left = before.extent - (number > 0 ? number % before.extent : 0);
        }
        int64_t end = lesser(total, done + last.extent - inside);
        for (int64_t a = run.a + inside * last.a, other = run.b + run.c + inside * step; done < end; done++) {
            table->a[done] = a;
            table->other[done] = other;
            a += last.a;
            other += step;
        }
        run = (mgrt_loop){0, run.a + before.a, run.b + before.b, run.c + before.c};
    }
}

static void repeat_last(int64_t *table, int64_t count) {
    for (int64_t i = 0; i < MAX_TILE_ROWS; i++) {
        table[count + i] = table[count - 1];
    }
}

/* The stride is no power of two, at which the panels would fight over the same cache sets. */
static mgrt_panels panels_at(void *start, int64_t width, int64_t terms) {
    return (mgrt_panels){start, width, width * (terms + MAX_LANES + 1)};
}

static void pack_b(const mgrt_contraction *product, mgrt_panels to, const char *b, const int64_t *rows, int64_t terms,
                   int64_t columns) {
    const mgrt_product_kernels *kernels = &product->kernels;
    if (columns == 0) {
        return;
    }
    if (product->column.b == 1) {
        kernels->pack_rows(to.start, to.width, to.stride, b, rows, terms, columns, product->scale);
        return;
    }
    for (int64_t first = 0, end; first < terms; first = end) {
        for (end = first + 1; end < terms && rows[end] == rows[end - 1] + 1;) {
            end++;
        }
        kernels->pack_columns((char *)to.start + first * to.width * kernels->type, to.width, to.stride,
                              b + rows[first] * kernels->type, &product->column.b, end - first, columns,
                              product->scale);
    }
}

/* If few rows of a meet it, and its own rows are whole vectors that lie close together at even steps, b is its own
 * panels. */
static bool is_used_in_place(const mgrt_contraction *product, mgrt_block block, const int64_t *rows, int64_t terms) {
    const mgrt_product_kernels *kernels = &product->kernels;
    if (product->column.b != 1 || product->scale != 1 || terms < 2 || block.rows.to - block.rows.from > PACKED_ROWS ||
        ((block.columns.to - block.columns.from) & (kernels->lanes - 1)) != 0) {
        return false;
    }
    int64_t step = rows[1] - rows[0], uneven = 0;
    for (int64_t term = 2; product->term_loops > 1 && term < terms; term++) {
        uneven |= rows[term] - rows[term - 1] - step;
    }
    return !uneven && step > 0 && step * kernels->type <= CLOSE_BYTES;
}

/* A transposed a has a cache line for each term, so it is copied together if it is to be read more than twice. */
static bool packs_a(const mgrt_contraction *product, int64_t columns) {
    const mgrt_loop *rows = product->loops + product->batch_loops;
    return product->row_loops == 1 && rows->a == 1 &&
           columns > 2 * product->kernels.tile_vectors * product->kernels.lanes;
}

static int64_t block_bytes(mgrt_type type, int64_t columns) {
    return panels_at(nullptr, columns, BLOCK_TERMS).stride * type;
}

int64_t mgrt_block_scratch(mgrt_type type, int64_t block_columns) {
    return block_bytes(type, PACKED_ROWS + block_columns);
}

/* Gives the copy, and makes the offsets those of its rows. Its terms are a vector apart. */
static const void *pack_a(const mgrt_contraction *product, mgrt_panels to, const char *a, int64_t *rows, int64_t count,
                          const int64_t *terms, int64_t depth) {
    product->kernels.pack_rows(to.start, to.width, to.stride, a + rows[0] * product->kernels.type, terms, depth, count,
                               1);
    for (int64_t row = 0; row < count; row++) {
        rows[row] = (row & -to.width) * (to.stride / to.width) + (row & (to.width - 1));
    }
    return to.start;
}

/* The block has at most BLOCK_TERMS, and the kernels' `block_columns`. */
static void multiply(const mgrt_contraction *product, mgrt_block block, char *scratch) {
    const mgrt_product_kernels *kernels = &product->kernels;
    const mgrt_loop *row_loops = product->loops + product->batch_loops;
    int64_t lanes = kernels->lanes, depth = block.terms.to - block.terms.from;
    offsets terms, rows;
    tabulate(&terms, row_loops + product->row_loops, product->term_loops, block.terms);

    /* Whole panels, and then a narrower one. */
    int64_t width = kernels->tile_vectors * lanes, columns = block.columns.to - block.columns.from;
    int64_t whole = columns / width, rest = columns - whole * width, rest_vectors = parts_of(rest, lanes);
    mgrt_panels strips = panels_at(scratch, lanes, depth);
    mgrt_panels wide = panels_at(scratch + block_bytes(kernels->type, PACKED_ROWS), width, depth);
    mgrt_panels narrow =
        panels_at((char *)wide.start + whole * wide.stride * kernels->type, rest_vectors * lanes, depth);
    bool is_in_place = is_used_in_place(product, block, terms.other, depth), packs = packs_a(product, columns);
    int64_t packed_terms[BLOCK_TERMS];
    for (int64_t term = 0; packs && term < depth; term++) {
        packed_terms[term] = term * lanes;
    }
    const int64_t *a_terms = packs ? packed_terms : terms.a;

    for (int64_t matrix = 0; matrix < block.batch.extent; matrix++) {
        const char *b = block.b + (matrix * block.batch.b + block.columns.from * product->column.b) * kernels->type;
        const char *b_rest = b + whole * width * product->column.b * kernels->type;
        char *c = block.c + (matrix * block.batch.c + block.columns.from) * kernels->type;
        if (is_in_place) {
            wide = (mgrt_panels){(void *)(b + terms.other[0] * kernels->type), terms.other[1] - terms.other[0], width};
            narrow = (mgrt_panels){(void *)(b_rest + terms.other[0] * kernels->type), wide.width, 0};
        } else {
            pack_b(product, wide, b, terms.other, depth, whole * width);
            pack_b(product, narrow, b_rest, terms.other, depth, rest);
        }
        for (int64_t first = block.rows.from, count; first < block.rows.to; first += count) {
            count = lesser(packs ? PACKED_ROWS : ROWS_AT_ONCE, block.rows.to - first);
            const void *a = block.a + matrix * block.batch.a * kernels->type;
            if (matrix == 0 || packs || count < block.rows.to - block.rows.from) {
                tabulate(&rows, row_loops, product->row_loops, (span){first, first + count});
                for (int64_t row = 0; block.c_row && row < count; row++) {
                    rows.other[row] = (first + row) * block.c_row;
                }
                a = packs ? pack_a(product, strips, a, rows.a, count, terms.a, depth) : a;
                repeat_last(rows.a, count);
                repeat_last(rows.other, count);
            }
            if (whole > 0) {
                kernels->tiles[kernels->tile_vectors - 1](count, whole, depth, a, rows.a, a_terms, &wide, c, rows.other,
                                                          lanes, block.adds, product->mends);
            }
            if (rest > 0) {
                kernels->tiles[rest_vectors - 1](count, 1, depth, a, rows.a, a_terms, &narrow,
                                                 c + whole * width * kernels->type, rows.other,
                                                 rest - (rest_vectors - 1) * lanes, block.adds, product->mends);
            }
        }
    }
}

void mgrt_multiply_block(const mgrt_contraction *product, mgrt_block block, void *scratch) {
    int64_t total = block.terms.to - block.terms.from;
    int64_t depth = total ? parts_of(total, parts_of(total, BLOCK_TERMS)) : 1, width = product->kernels.block_columns;
    for (int64_t column = block.columns.from; column < block.columns.to; column += width) {
        mgrt_block part = block;
        part.columns = (span){column, lesser(column + width, block.columns.to)};
        /* An empty sum still writes its zeros. */
        do {
            part.terms.to = lesser(part.terms.from + depth, block.terms.to);
            multiply(product, part, scratch);
            part.adds = true;
            part.terms.from = part.terms.to;
        } while (part.terms.from < block.terms.to);
    }
}
