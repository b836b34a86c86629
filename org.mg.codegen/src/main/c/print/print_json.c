/* The format for scripts: one line of JSON for each statement. */
#include "print.h"

static void put_string(mgrt_sink *sink, const char *text) {
    mgrt_put(sink, "\"");
    for (; *text; text++) {
        if ((unsigned char)*text < ' ') {
            char escape[8];
            snprintf(escape, sizeof escape, "\\u%04x", *text);
            mgrt_put(sink, escape);
        } else {
            mgrt_put(sink, *text == '"' || *text == '\\' ? "\\" : "");
            mgrt_put_bytes(sink, text, 1);
        }
    }
    mgrt_put(sink, "\"");
}

static void put_tensor(mgrt_sink *sink, const mgrt_item *tensor) {
    mgrt_put(sink, "{\"shape\": [");
    mgrt_put_sizes(sink, tensor->shape, tensor->rank, ", ");
    mgrt_put(sink, "], \"data\": [");
    int64_t elements = mgrt_product(tensor->shape, tensor->rank);
    for (int64_t i = 0; i < elements && !sink->failure; i++) {
        mgrt_numeral numeral = mgrt_round_trip_numeral(tensor->data[i]);
        mgrt_put(sink, i > 0 ? ", " : "");
        if (__builtin_isfinite(tensor->data[i])) {
            mgrt_put(sink, numeral.text);
        } else {
            put_string(sink, numeral.text);
        }
    }
    mgrt_put(sink, "]}");
}

void mgrt_print_json(mgrt_sink *sink, const mgrt_item *items, int64_t count) {
    mgrt_put(sink, "[");
    for (int64_t i = 0; i < count; i++) {
        mgrt_put(sink, i > 0 ? ", " : "");
        if (items[i].text) {
            put_string(sink, items[i].text);
        } else {
            put_tensor(sink, items + i);
        }
    }
    mgrt_put(sink, "]\n");
}
