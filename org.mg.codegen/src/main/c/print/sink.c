/* Buffered output. */
#include "sink.h"

void mgrt_sink_open(mgrt_sink *sink, mgrt_drain drain, void *target) {
    sink->drain = drain;
    sink->target = target;
    sink->failure = 0;
    sink->length = 0;
}

static int32_t write_to_text(void *target, const char *bytes, size_t count) {
    mgrt_text *text = target;
    size_t taken = __builtin_elementwise_min(count, text->room - 1);
    memcpy(text->next, bytes, taken);
    *text = (mgrt_text){text->next + taken, text->room - taken};
    *text->next = '\0';
    return taken < count;
}

void mgrt_sink_into(mgrt_sink *sink, mgrt_text *text) {
    *text->next = '\0';
    mgrt_sink_open(sink, write_to_text, text);
}

static void pass_on(mgrt_sink *sink, const char *bytes, size_t count) {
    if (count > 0 && !sink->failure) {
        sink->failure = sink->drain(sink->target, bytes, count);
    }
}

int32_t mgrt_sink_flush(mgrt_sink *sink) {
    pass_on(sink, sink->bytes, sink->length);
    sink->length = 0;
    return sink->failure;
}

void mgrt_put_bytes(mgrt_sink *sink, const char *bytes, size_t count) {
    if (count > sizeof sink->bytes - sink->length) {
        mgrt_sink_flush(sink);
    }
    if (count > sizeof sink->bytes) {
        pass_on(sink, bytes, count);
    } else {
        memcpy(sink->bytes + sink->length, bytes, count);
        sink->length += count;
    }
}

void mgrt_put(mgrt_sink *sink, const char *text) {
    mgrt_put_bytes(sink, text, strlen(text));
}

void mgrt_put_spaces(mgrt_sink *sink, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        mgrt_put(sink, " ");
    }
}

void mgrt_put_sizes(mgrt_sink *sink, const int64_t *sizes, int64_t count, const char *separator) {
    for (int64_t i = 0; i < count; i++) {
        char digits[24];
        snprintf(digits, sizeof digits, "%lld", sizes[i]);
        mgrt_put(sink, i > 0 ? separator : "");
        mgrt_put(sink, digits);
    }
}
