/* Texts with holes for numbers: f-strings, and the messages of assertions. */
#pragma once

#include "mgrt.h"
#include "numeral.h"
#include "sink.h"

/* A hole is a format between two of these bytes, or in a check's message one alone. No user's text has it. */
static constexpr char MGRT_HOLE = '\1';

/* template.c */
typedef void (*mgrt_filler)(mgrt_sink *sink, const char *format, void *source);
void mgrt_put_template(mgrt_sink *sink, const char *text, mgrt_filler fill, void *source);
/* An item that is a text, with its own values. */
void mgrt_put_text(mgrt_sink *sink, const mgrt_item *item);

/* format.c. The format is `r` for the shortest exact digits, or one of Python's that Template.java accepts. */
void mgrt_put_formatted(mgrt_sink *sink, double value, mgrt_type type, const char *format);
