/* The format for people: a literal of the language, with its columns aligned. */
#include "print.h"

/* NumPy's defaults: past this many elements, only the ends of each long axis show. */
enum { MOST_UNABRIDGED_ELEMENTS = 1000, EDGE_ITEMS = 3 };

typedef struct {
    const mgrt_item *tensor;
    bool abridged;
    /* The column at which it starts. */
    int64_t indent;
    /* The longest numeral at each index of the last axis; null leaves the columns unaligned. */
    unsigned char *widths;
    mgrt_levels levels;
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
    for (const mgrt_item *end = mgrt_next_item(item); item < end; item++) {
        if (mgrt_product(item->shape, item->rank) > 0 && mgrt_product(item->shape, item->rank - 1) > 1) {
            return true;
        }
    }
    return false;
}

static void measure(layout *view, int64_t axis, int64_t start) {
    const mgrt_item *tensor = view->tensor;
    for (int64_t i = 0; i < tensor->shape[axis]; i = next_shown(view, axis, i)) {
        if (axis + 1 < tensor->rank) {
            measure(view, axis + 1, start + i * stride(tensor, axis));
        } else {
            unsigned char width = (unsigned char)mgrt_six_digit_numeral(mgrt_element(tensor, start + i)).length;
            view->widths[i] = width > view->widths[i] ? width : view->widths[i];
        }
    }
}

static void put_separator(mgrt_sink *sink, const layout *view, int64_t axis) {
    int64_t rank = view->tensor->rank;
    if (axis + 1 == rank) {
        mgrt_put(sink, ", ");
    } else {
        mgrt_put(sink, axis + 2 == rank ? ",\n" : ",\n\n");
        mgrt_put_spaces(sink, view->indent + axis + 1);
    }
}

static void put_element(mgrt_sink *sink, mgrt_levels levels, double value, int width) {
    mgrt_level label = mgrt_level_at(levels, value);
    if (label.start) {
        mgrt_put(sink, "\"");
        mgrt_put_bytes(sink, label.start, label.length);
        mgrt_put(sink, "\"");
    } else {
        mgrt_numeral numeral = mgrt_six_digit_numeral(value);
        mgrt_put_spaces(sink, width - numeral.length);
        mgrt_put(sink, numeral.text);
    }
}

static void put_block(mgrt_sink *sink, const layout *view, int64_t axis, int64_t start) {
    const mgrt_item *tensor = view->tensor;
    mgrt_put(sink, "[");
    for (int64_t i = 0; i < tensor->shape[axis] && !sink->failure; i = next_shown(view, axis, i)) {
        if (i > 0) {
            put_separator(sink, view, axis);
        }
        if (has_gap(view, axis) && i == tensor->shape[axis] - EDGE_ITEMS) {
            mgrt_put(sink, "...");
            put_separator(sink, view, axis);
        }
        if (axis + 1 < tensor->rank) {
            put_block(sink, view, axis + 1, start + i * stride(tensor, axis));
        } else {
            put_element(sink, view->levels, mgrt_element(tensor, start + i), view->widths ? view->widths[i] : 0);
        }
    }
    mgrt_put(sink, "]");
}

static void put_shape(mgrt_sink *sink, const mgrt_item *tensor) {
    mgrt_put(sink, " (shape ");
    mgrt_put_sizes(sink, tensor->shape, tensor->rank, "x");
    mgrt_put(sink, ")");
}

static void put_tensor(mgrt_sink *sink, const mgrt_item *tensor, bool abridge, int64_t indent) {
    int64_t elements = mgrt_product(tensor->shape, tensor->rank);
    if (elements == 0) {
        mgrt_put(sink, "[]");
        put_shape(sink, tensor);
        return;
    }
    layout view = {.tensor = tensor, .abridged = abridge && elements > MOST_UNABRIDGED_ELEMENTS, .indent = indent};
    view.levels = mgrt_index_levels(sink, tensor);
    if (takes_several_lines(tensor) && !tensor->levels) {
        view.widths = calloc((size_t)tensor->shape[tensor->rank - 1], sizeof *view.widths);
    }
    if (view.widths) {
        measure(&view, 0, 0);
    }
    tensor->rank == 0 ? put_element(sink, view.levels, mgrt_element(tensor, 0), 0) : put_block(sink, &view, 0, 0);
    free(view.levels.starts);
    free(view.widths);
    if (view.abridged) {
        put_shape(sink, tensor);
    }
}

/* In quotes, unless it could be a name. Gives the number of characters. */
static int64_t put_name(mgrt_sink *sink, const char *name) {
    bool is_plain = *name && !(*name >= '0' && *name <= '9');
    int64_t width = 0;
    for (const char *c = name; *c; c++) {
        char lower = *c | ('a' - 'A');
        is_plain &= *c & 0x80 || *c == '_' || (*c >= '0' && *c <= '9') || (lower >= 'a' && lower <= 'z');
        width += (*c & 0xc0) != 0x80;
    }
    mgrt_put(sink, is_plain ? "" : "\"");
    mgrt_put(sink, name);
    mgrt_put(sink, is_plain ? ": " : "\": ");
    return width + (is_plain ? 2 : 4);
}

/* A record that holds a matrix gives each field its own lines. */
static void put_value(mgrt_sink *sink, const mgrt_item *item, bool abridge, int64_t indent) {
    if (item->fields) {
        bool is_tall = takes_several_lines(item);
        const mgrt_item *field = item + 1;
        for (int64_t i = 0; i < item->fields; i++, field = mgrt_next_item(field)) {
            mgrt_put(sink, i == 0 ? "{" : is_tall ? ",\n" : ", ");
            mgrt_put_spaces(sink, i > 0 && is_tall ? indent + 1 : 0);
            put_value(sink, field, abridge, indent + 1 + put_name(sink, field->name));
        }
        mgrt_put(sink, "}");
    } else {
        put_tensor(sink, item, abridge, indent);
    }
}

void mgrt_print_pretty(mgrt_sink *sink, const mgrt_item *items, int64_t count, bool abridge) {
    for (int64_t i = 0; i < count; i++, items = mgrt_next_item(items)) {
        mgrt_put(sink, i == 0 ? "" : takes_several_lines(items) ? "\n" : " ");
        if (items->text) {
            mgrt_put_text(sink, items);
        } else {
            put_value(sink, items, abridge, 0);
        }
    }
    mgrt_put(sink, "\n");
}
