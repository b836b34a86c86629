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
    mgrt_put_formatted(sink, *(*next)++, MGRT_F64, format);
}

/* Of the character that starts here, or 0 if no valid one does. */
static int64_t utf8_length(const mgrt_item *bytes, int64_t start, int64_t left) {
    double first = mgrt_element(bytes, start);
    int64_t length = first < 0x80 ? 1 : first < 0xc2 ? 0 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : first < 0xf5 ? 4 : 0;
    /* The second byte also rules out long forms, surrogates, and what lies past Unicode's end. */
    double least = first == 0xe0 ? 0xa0 : first == 0xf0 ? 0x90 : 0x80;
    double most = first == 0xed ? 0x9f : first == 0xf4 ? 0x8f : 0xbf;
    for (int64_t i = 1; i < length; i++, least = 0x80, most = 0xbf) {
        if (i == left || !(mgrt_element(bytes, start + i) >= least && mgrt_element(bytes, start + i) <= most)) {
            return 0;
        }
    }
    return first >= 0 ? length : 0;
}

/* A byte that is no part of a character shows as U+FFFD. */
static void put_utf8(mgrt_sink *sink, const mgrt_item *bytes, int64_t count) {
    for (int64_t i = 0; i < count;) {
        int64_t length = utf8_length(bytes, i, count - i);
        mgrt_put(sink, length == 0 ? "\xef\xbf\xbd" : "");
        for (int64_t j = 0; j < length; j++) {
            unsigned char byte = (unsigned char)mgrt_element(bytes, i + j);
            mgrt_put_bytes(sink, (const char *)&byte, 1);
        }
        i += length == 0 ? 1 : length;
    }
}

void mgrt_put_text(mgrt_sink *sink, const mgrt_item *item) {
    if (item->shape) {
        put_utf8(sink, item, mgrt_product(item->shape, item->rank));
        return;
    }
    const double *next = item->data;
    mgrt_put_template(sink, item->text, put_next, &next);
}
