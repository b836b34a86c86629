/* The formats of `print`. Each writes one statement's items, and ends the line. */
#pragma once

#include "levels.h"
#include "template.h"

/* print.c. A sink into the program's output, and the status once all has been put into it. */
void mgrt_open_output(mgrt_sink *sink, mgrt_context *context);
int32_t mgrt_close_output(mgrt_sink *sink, mgrt_context *context);

/* pictures.c. A picture that is being replayed is remembered as before, but goes nowhere. */
int32_t mgrt_draw(mgrt_context *context, const mgrt_item *items, bool is_replay);

void mgrt_print_pretty(mgrt_sink *sink, const mgrt_item *items, int64_t count, bool abridge);
void mgrt_print_memref(mgrt_sink *sink, const mgrt_item *items, int64_t count);
void mgrt_print_json(mgrt_sink *sink, const mgrt_item *items, int64_t count);
/* What is put into the sink goes on to `next` as it must stand inside a string of JSON. */
void mgrt_sink_escaping_json(mgrt_sink *sink, mgrt_sink *next);
