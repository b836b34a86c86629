/* The strong zero of a derivative's product. A tile multiplies plainly, which is faster and gives the same sums unless
 * they are NaN. It then has those made again here. */
#include "product.h"

static double strong_product(double x, double y) {
    return x == 0 || y == 0 ? 0 : x * y;
}

void mgrt_mend_tile(void *sums, mgrt_type type, int64_t rows, int64_t width, int64_t terms, const void *a,
                    const int64_t *a_rows, const int64_t *a_terms, const void *b, int64_t b_term) {
    for (int64_t i = 0; i < rows * width; i++) {
        if (__builtin_isnan(mgrt_get(sums, type, i))) {
            double sum = 0;
            for (int64_t term = 0; term < terms && !__builtin_isnan(sum); term++) {
                sum += strong_product(mgrt_get(a, type, a_rows[i / width] + a_terms[term]),
                                      mgrt_get(b, type, term * b_term + i % width));
            }
            mgrt_set(sums, type, i, sum);
        }
    }
}

void mgrt_mend_small_tile(void *sums, mgrt_type type, int64_t rows, int64_t width, int64_t terms, const void *a,
                          int64_t a_row, int64_t a_term, const void *b, int64_t b_term) {
    for (int64_t i = 0; i < rows * width; i++) {
        if (__builtin_isnan(mgrt_get(sums, type, i))) {
            double sum = 0;
            for (int64_t term = 0; term < terms && !__builtin_isnan(sum); term++) {
                sum += strong_product(mgrt_get(a, type, i / width * a_row + term * a_term),
                                      mgrt_get(b, type, term * b_term + i % width));
            }
            mgrt_set(sums, type, i, sum);
        }
    }
}
