/* The format for scripts: one line of JSON for each statement. */
#include "print.h"

static int32_t write_escaped(void *target, const char *bytes, size_t count) {
    mgrt_sink *sink = target;
    for (const char *c = bytes; c < bytes + count; c++) {
        if ((unsigned char)*c < ' ') {
            char escape[8];
            snprintf(escape, sizeof escape, "\\u%04x", *c);
            mgrt_put(sink, escape);
        } else {
            mgrt_put(sink, *c == '"' || *c == '\\' ? "\\" : "");
            mgrt_put_bytes(sink, c, 1);
        }
    }
    return sink->failure;
}

void mgrt_sink_escaping_json(mgrt_sink *sink, mgrt_sink *next) {
    mgrt_sink_open(sink, write_escaped, next);
}

static void put_string(mgrt_sink *sink, const char *text, size_t length) {
    mgrt_put(sink, "\"");
    write_escaped(sink, text, length);
    mgrt_put(sink, "\"");
}

static void put_text(mgrt_sink *sink, const mgrt_item *item) {
    mgrt_sink escaping;
    mgrt_sink_escaping_json(&escaping, sink);
    mgrt_put(sink, "\"");
    mgrt_put_text(&escaping, item);
    mgrt_sink_flush(&escaping);
    mgrt_put(sink, "\"");
}

static void put_tensor(mgrt_sink *sink, const mgrt_item *tensor) {
    mgrt_put(sink, "{\"shape\": [");
    mgrt_put_sizes(sink, tensor->shape, tensor->rank, ", ");
    mgrt_put(sink, "], \"data\": [");
    int64_t elements = mgrt_product(tensor->shape, tensor->rank);
    mgrt_levels levels = mgrt_index_levels(sink, tensor);
    for (int64_t i = 0; i < elements && !sink->failure; i++) {
        double value = mgrt_element(tensor, i);
        mgrt_numeral numeral = mgrt_round_trip_numeral(value, tensor->type);
        mgrt_put(sink, i > 0 ? ", " : "");
        mgrt_level label = mgrt_level_at(levels, value);
        if (label.start) {
            put_string(sink, label.start, label.length);
        } else if (tensor->levels || __builtin_isfinite(value)) {
            mgrt_put(sink, tensor->levels ? "null" : numeral.text);
        } else {
            put_string(sink, numeral.text, (size_t)numeral.length);
        }
    }
    free(levels.starts);
    mgrt_put(sink, "]}");
}

static void put_value(mgrt_sink *sink, const mgrt_item *item) {
    if (!item->fields) {
        put_tensor(sink, item);
        return;
    }
    const mgrt_item *field = item + 1;
    for (int64_t i = 0; i < item->fields; i++, field = mgrt_next_item(field)) {
        mgrt_put(sink, i > 0 ? ", " : "{\"fields\": {");
        put_string(sink, field->name, strlen(field->name));
        mgrt_put(sink, ": ");
        put_value(sink, field);
    }
    mgrt_put(sink, "}}");
}

void mgrt_print_json(mgrt_sink *sink, const mgrt_item *items, int64_t count) {
    mgrt_put(sink, "[");
    for (int64_t i = 0; i < count; i++, items = mgrt_next_item(items)) {
        mgrt_put(sink, i > 0 ? ", " : "");
        if (items->name) {
            mgrt_put(sink, "{\"picture\": ");
            put_string(sink, items->name, strlen(items->name));
            mgrt_put(sink, "}");
        } else {
            (items->text ? put_text : put_value)(sink, items);
        }
    }
    mgrt_put(sink, "]\n");
}
