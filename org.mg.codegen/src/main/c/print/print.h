/* The formats of `print`. Each writes one statement's items, and ends the line. */
#pragma once

#include "template.h"

/* The item after this one and all its fields. */
static inline const mgrt_item *mgrt_next_item(const mgrt_item *item) {
    for (int64_t left = 1; left > 0; left--) {
        left += item++->fields;
    }
    return item;
}

void mgrt_print_pretty(mgrt_sink *sink, const mgrt_item *items, int64_t count, bool abridge);
void mgrt_print_memref(mgrt_sink *sink, const mgrt_item *items, int64_t count);
void mgrt_print_json(mgrt_sink *sink, const mgrt_item *items, int64_t count);
