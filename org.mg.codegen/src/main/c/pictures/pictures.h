/* Pictures. A statement gives a heading, a title and a flat record. Of a plot, a field `x` is the axis and the others
 * are lines; a scatter has x, y and perhaps a colour; an image has one field. */
#pragma once
#include "print/print.h"

/* Without data in `x`, the points lie at their indices. */
typedef struct {
    const char *name;
    mgrt_item x, y;
    int64_t count;
} mgrt_curve;

static inline double mgrt_curve_x(const mgrt_curve *curve, int64_t index) {
    return curve->x.data ? mgrt_element(&curve->x, index) : (double)index;
}

/* text_charts.c. A chart in characters for a terminal, or else one line. */
void mgrt_show_curves(mgrt_sink *sink, const char *kind, const char *title, const mgrt_curve *curves, int64_t count,
                      bool is_terminal);
void mgrt_show_image(mgrt_sink *sink, const char *title, const mgrt_item *pixels, bool is_terminal);

/* feed.c. Writes a statement's data to the file of that number in the context's feed, or adds it to that file. */
int32_t mgrt_feed_picture(mgrt_context *context, int64_t number, const char *title, const mgrt_item *items, bool adds);
