/* The format of MLIR's printMemrefF64. */
#include "print.h"

static void put_block(mgrt_sink *sink, const mgrt_item *tensor, const int64_t *strides, int64_t axis, int64_t start) {
    if (axis == tensor->rank) {
        mgrt_put(sink, mgrt_six_digit_numeral(mgrt_element(tensor, start)).text);
        return;
    }
    mgrt_put(sink, "[");
    for (int64_t i = 0; i < tensor->shape[axis] && !sink->failure; i++) {
        if (i > 0) {
            mgrt_put(sink, axis + 1 < tensor->rank ? ", \n" : ", ");
            mgrt_put_spaces(sink, axis + 1);
        }
        put_block(sink, tensor, strides, axis + 1, start + i * strides[axis]);
    }
    mgrt_put(sink, "]");
}

static void put_tensor(mgrt_sink *sink, const mgrt_item *tensor) {
    int64_t strides[MGRT_MAX_RANK];
    for (int64_t axis = 0; axis < tensor->rank; axis++) {
        strides[axis] = mgrt_product(tensor->shape + axis + 1, tensor->rank - axis - 1);
    }
    char start[96];
    snprintf(start, sizeof start, "Unranked Memref base@ = 0x%llx rank = %lld offset = 0 sizes = [",
             (uint64_t)tensor->data, tensor->rank);
    mgrt_put(sink, start);
    mgrt_put_sizes(sink, tensor->shape, tensor->rank, ", ");
    mgrt_put(sink, "] strides = [");
    mgrt_put_sizes(sink, strides, tensor->rank, ", ");
    mgrt_put(sink, "] data = \n");

    if (mgrt_product(tensor->shape, tensor->rank) == 0) {
        /* MLIR would print an element that does not exist. */
        mgrt_put(sink, "[]");
        return;
    }
    mgrt_put(sink, tensor->rank == 0 ? "[" : "");
    put_block(sink, tensor, strides, 0, 0);
    mgrt_put(sink, tensor->rank == 0 ? "]" : "");
}

void mgrt_print_memref(mgrt_sink *sink, const mgrt_item *items, int64_t count) {
    /* A field's name has a line of its own, before its value. */
    for (int64_t left = count; left > 0; left += items++->fields - 1) {
        if (items->name) {
            mgrt_put(sink, items->name);
            mgrt_put(sink, ":\n");
        }
        if (!items->fields) {
            (items->text ? mgrt_put_text : put_tensor)(sink, items);
            mgrt_put(sink, "\n");
        }
    }
}
