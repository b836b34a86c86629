/* Writes a .csv file. Whole numbers keep their `.0`, so that no reader can take `1,234` for one number. */
#include "files.h"
#include "print/levels.h"
#include "print/numeral.h"

const char *mgrt_csv_objection(const mgrt_item *value) {
    const mgrt_item *first = value + (value->fields > 0);
    for (const mgrt_item *column = value + 1; column <= value + value->fields; column++) {
        if (column->rank != 1 || column->shape[0] != first->shape[0]) {
            return "a .csv file holds a record only if its fields are vectors of one length";
        }
    }
    if (first->rank > 2) {
        return "a .csv file holds rank 2 at most; use .npy";
    }
    return mgrt_product(first->shape, first->rank) == 0 ? "a .csv file cannot hold a tensor without elements; use .npy" : nullptr;
}

/* In quotes, unless nothing in it could be taken for a separator or a comment. */
static void put_cell(mgrt_sink *sink, mgrt_level text) {
    bool is_plain = text.length > 0;
    for (size_t i = 0; i < text.length; i++) {
        is_plain &= (unsigned char)text.start[i] > ' ' && !strchr("\",;|#%/`=", text.start[i]);
    }
    mgrt_put(sink, is_plain ? "" : "\"");
    for (size_t i = 0; i < text.length; i++) {
        mgrt_put(sink, text.start[i] == '"' ? "\"" : "");
        mgrt_put_bytes(sink, text.start + i, 1);
    }
    mgrt_put(sink, is_plain ? "" : "\"");
}

static void put_columns(mgrt_sink *sink, const mgrt_item *columns, int64_t count) {
    mgrt_levels *levels = calloc((size_t)count, sizeof *levels);
    sink->failure = levels ? sink->failure : ENOMEM;
    for (int64_t j = 0; j < count && levels; j++) {
        levels[j] = mgrt_index_levels(sink, columns + j);
        put_cell(sink, (mgrt_level){columns[j].name, strlen(columns[j].name)});
        mgrt_put(sink, j + 1 < count ? "," : "\n");
    }
    for (int64_t i = 0; i < columns->shape[0] && !sink->failure; i++) {
        for (int64_t j = 0; j < count; j++) {
            double value = mgrt_element(columns + j, i);
            mgrt_level text = mgrt_level_at(levels[j], value);
            text.start ? put_cell(sink, text) : mgrt_put(sink, mgrt_round_trip_numeral(value, columns[j].type).text);
            mgrt_put(sink, j + 1 < count ? "," : "\n");
        }
    }
    for (int64_t j = 0; j < count && levels; j++) {
        free(levels[j].starts);
    }
    free(levels);
}

void mgrt_write_csv(mgrt_sink *sink, const mgrt_item *value) {
    if (value->fields) {
        put_columns(sink, value + 1, value->fields);
        return;
    }
    int64_t elements = mgrt_product(value->shape, value->rank);
    int64_t columns = value->rank == 2 ? value->shape[1] : 1;
    for (int64_t i = 0; i < elements && !sink->failure; i++) {
        mgrt_put(sink, mgrt_round_trip_numeral(mgrt_element(value, i), value->type).text);
        mgrt_put(sink, (i + 1) % columns == 0 ? "\n" : ",");
    }
}
