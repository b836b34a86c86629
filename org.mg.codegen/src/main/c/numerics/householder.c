#include "householder.h"

/* So many reflections are applied at once. Within such a block, fewer are, and within those one at a time. */
enum { BLOCK = 64, INNER_BLOCK = 8 };

reflection numerics_reflection(real *x, int64_t count) {
    real tail = dot(x + 1, x + 1, count - 1), square = x[0] * x[0] + tail;
    if (!(square > 0x1p-700 && square < 0x1p1000)) {
        real greatest = numerics_greatest(x, count), change = square < 1 ? 0x1p600 : 0x1p-600;
        if (greatest > 0 && greatest < __builtin_inf()) {
            scale(x, change, count);
            reflection scaled = numerics_reflection(x, count);
            return (reflection){scaled.length / change, scaled.factor * change};
        }
    }
    reflection r = {x[0], 0};
    if (tail != 0) {
        r.length = -__builtin_elementwise_copysign(SQRT(square), x[0]);
        r.factor = 1 / SQRT(r.length * (r.length - x[0]));
    }
    x[0] = tail != 0 ? x[0] - r.length : 0;
    scale(x, r.factor, count);
    return r;
}

int64_t numerics_reflection_room(int64_t rows, int64_t length) {
    int64_t most = lesser(BLOCK, lesser(rows, length));
    return matrix_room(most, most) + matrix_room(most, length) + matrix_room(rows, most) + room_for(most);
}

/* Several reflections together are I - v^T t v, where the inverse of t is a triangle of v v^T with a unit diagonal. */
static void reflect(worker w, matrix v, matrix rows, bool backwards) {
    if (v.rows < INNER_BLOCK || rows.rows < INNER_BLOCK || !w.problem->product) {
        for (int64_t i = 0; i < rows.rows; i++) {
            for (int64_t step = 0; step < v.rows; step++) {
                const real *next = at(v, backwards ? v.rows - 1 - step : step, 0);
                add_multiple(at(rows, i, 0), -dot(at(rows, i, 0), next, v.columns), next, v.columns);
            }
        }
        return;
    }
    matrix products = take_matrix(&w, v.rows, v.rows), joint = take_matrix(&w, v.rows, v.columns);
    matrix shares = take_matrix(&w, rows.rows, v.rows);
    numerics_multiply(w, products, false, 1, v, transposed(v));
    numerics_copy(w, joint, v);
    numerics_substitute(w, products, (backwards ? LOWER : UPPER) | UNIT_DIAGONAL, joint);
    numerics_multiply(w, shares, false, 1, rows, transposed(v));
    numerics_multiply(w, rows, true, -1, shares, joint);
}

static void triangulate_in_blocks(worker w, matrix a, matrix v, int64_t size) {
    for (int64_t j = 0; j < v.rows; j += size) {
        int64_t count = lesser(size, v.rows - j);
        matrix own = block(v, j, j, count, v.columns - j);
        if (size == 1) {
            memcpy(own.data, at(a, j, j), (size_t)own.columns * sizeof(real));
            *at(a, j, j) = numerics_reflection(own.data, own.columns).length;
        } else {
            triangulate_in_blocks(w, block(a, j, j, count, own.columns), own, size / INNER_BLOCK);
        }
        numerics_fill(block(v, j, 0, count, j), 0, 0);
        reflect(w, own, corner(a, j + count, j), false);
    }
}

void numerics_triangulate(worker w, matrix a, matrix v) {
    triangulate_in_blocks(w, a, v, BLOCK);
}

/* A block leaves the columns before its first alone, and so the rows of the identity before that too. */
static void reflect_back(worker w, matrix v, matrix rows, bool is_identity) {
    for (int64_t j = (parts_of(v.rows, BLOCK) - 1) * BLOCK; j >= 0; j -= BLOCK) {
        reflect(w, block(v, j, j, lesser(BLOCK, v.rows - j), v.columns - j), corner(rows, is_identity ? j : 0, j),
                true);
    }
}

void numerics_reflect_back(worker w, matrix v, matrix rows) {
    reflect_back(w, v, rows, false);
}

void numerics_form_rows(worker w, matrix v, matrix rows) {
    numerics_fill(rows, 1, 0);
    reflect_back(w, v, rows, true);
}
