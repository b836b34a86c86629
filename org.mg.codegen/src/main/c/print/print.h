/* The formats of `print`. Each writes one statement's items, and ends the line. */
#pragma once

#include "mgrt.h"
#include "numeral.h"
#include "sink.h"

void mgrt_print_pretty(mgrt_sink *sink, const mgrt_item *items, int64_t count, bool abridge);
void mgrt_print_memref(mgrt_sink *sink, const mgrt_item *items, int64_t count);
void mgrt_print_json(mgrt_sink *sink, const mgrt_item *items, int64_t count);
