/* The format for people: a literal of the language, with its columns aligned. */
#include "print.h"

/* NumPy's defaults: past this many elements, only the ends of each long axis show. */
enum { MOST_UNABRIDGED_ELEMENTS = 1000, EDGE_ITEMS = 3 };

typedef struct {
    const mgrt_item *tensor;
    bool abridged;
    /* The longest numeral at each index of the last axis; null leaves the columns unaligned. */
    unsigned char *widths;
} layout;

static bool has_gap(const layout *view, int64_t axis) {
    return view->abridged && view->tensor->shape[axis] > 2 * EDGE_ITEMS;
}

static int64_t next_shown(const layout *view, int64_t axis, int64_t index) {
    return has_gap(view, axis) && index + 1 == EDGE_ITEMS ? view->tensor->shape[axis] - EDGE_ITEMS : index + 1;
}

static int64_t stride(const mgrt_item *tensor, int64_t axis) {
    return mgrt_product(tensor->shape + axis + 1, tensor->rank - axis - 1);
}

static bool takes_several_lines(const mgrt_item *item) {
    return !item->text && mgrt_product(item->shape, item->rank) > 0 && mgrt_product(item->shape, item->rank - 1) > 1;
}

static void measure(layout *view, int64_t axis, const double *data) {
    const mgrt_item *tensor = view->tensor;
    for (int64_t i = 0; i < tensor->shape[axis]; i = next_shown(view, axis, i)) {
        if (axis + 1 < tensor->rank) {
            measure(view, axis + 1, data + i * stride(tensor, axis));
        } else {
            unsigned char width = (unsigned char)mgrt_six_digit_numeral(data[i]).length;
            view->widths[i] = width > view->widths[i] ? width : view->widths[i];
        }
    }
}

static void put_separator(mgrt_sink *sink, int64_t rank, int64_t axis) {
    if (axis + 1 == rank) {
        mgrt_put(sink, ", ");
    } else {
        mgrt_put(sink, axis + 2 == rank ? ",\n" : ",\n\n");
        mgrt_put_spaces(sink, axis + 1);
    }
}

static void put_block(mgrt_sink *sink, const layout *view, int64_t axis, const double *data) {
    const mgrt_item *tensor = view->tensor;
    mgrt_put(sink, "[");
    for (int64_t i = 0; i < tensor->shape[axis] && !sink->failure; i = next_shown(view, axis, i)) {
        if (i > 0) {
            put_separator(sink, tensor->rank, axis);
        }
        if (has_gap(view, axis) && i == tensor->shape[axis] - EDGE_ITEMS) {
            mgrt_put(sink, "...");
            put_separator(sink, tensor->rank, axis);
        }
        if (axis + 1 < tensor->rank) {
            put_block(sink, view, axis + 1, data + i * stride(tensor, axis));
        } else {
            mgrt_numeral numeral = mgrt_six_digit_numeral(data[i]);
            mgrt_put_spaces(sink, view->widths ? view->widths[i] - numeral.length : 0);
            mgrt_put(sink, numeral.text);
        }
    }
    mgrt_put(sink, "]");
}

static void put_shape(mgrt_sink *sink, const mgrt_item *tensor) {
    mgrt_put(sink, " (shape ");
    mgrt_put_sizes(sink, tensor->shape, tensor->rank, "x");
    mgrt_put(sink, ")");
}

static void put_tensor(mgrt_sink *sink, const mgrt_item *tensor, bool abridge) {
    int64_t elements = mgrt_product(tensor->shape, tensor->rank);
    if (elements == 0) {
        mgrt_put(sink, "[]");
        put_shape(sink, tensor);
        return;
    }
    layout view = {.tensor = tensor, .abridged = abridge && elements > MOST_UNABRIDGED_ELEMENTS};
    if (takes_several_lines(tensor)) {
        view.widths = calloc((size_t)tensor->shape[tensor->rank - 1], sizeof *view.widths);
    }
    if (view.widths) {
        measure(&view, 0, tensor->data);
    }
    put_block(sink, &view, 0, tensor->data);
    free(view.widths);
    if (view.abridged) {
        put_shape(sink, tensor);
    }
}

void mgrt_print_pretty(mgrt_sink *sink, const mgrt_item *items, int64_t count, bool abridge) {
    for (const mgrt_item *item = items; item < items + count; item++) {
        if (item > items) {
            mgrt_put(sink, takes_several_lines(item) ? "\n" : " ");
        }
        if (item->text) {
            mgrt_put(sink, item->text);
        } else if (item->rank == 0) {
            mgrt_put(sink, mgrt_six_digit_numeral(*item->data).text);
        } else {
            put_tensor(sink, item, abridge);
        }
    }
    mgrt_put(sink, "\n");
}
