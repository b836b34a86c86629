/* Fills the holes of a text. */
#include "template.h"

void mgrt_put_template(mgrt_sink *sink, const char *text, mgrt_filler fill, void *source) {
    for (const char *hole; (hole = strchr(text, MGRT_HOLE));) {
        const char *end = strchr(hole + 1, MGRT_HOLE);
        char format[16];
        snprintf(format, sizeof format, "%.*s", (int)(end - hole - 1), hole + 1);
        mgrt_put_bytes(sink, text, (size_t)(hole - text));
        fill(sink, format, source);
        text = end + 1;
    }
    mgrt_put(sink, text);
}

static void put_next(mgrt_sink *sink, const char *format, void *source) {
    const double **next = source;
    mgrt_put_formatted(sink, *(*next)++, format);
}

void mgrt_put_text(mgrt_sink *sink, const mgrt_item *item) {
    const double *next = item->data;
    mgrt_put_template(sink, item->text, put_next, &next);
}
