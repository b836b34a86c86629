/* Buffered output, for `print` and `save` alike. */
#pragma once

#include "system/system_files.h"

enum { MGRT_SINK_BYTES = 16384 };

/* Takes bytes on behalf of `target`. Returns 0, or a reason to send no more. */
typedef int32_t (*mgrt_drain)(void *target, const char *bytes, size_t count);

typedef struct {
    mgrt_drain drain;
    void *target;
    /* The drain's first failure. Whatever is put after it is dropped. */
    int32_t failure;
    size_t length;
    char bytes[MGRT_SINK_BYTES];
} mgrt_sink;

/* sink.c */
void mgrt_sink_open(mgrt_sink *sink, mgrt_drain drain, void *target);
/* Memory for a text that ends in a null. A sink into it fails once it is full. */
typedef struct {
    char *next;
    size_t room;
} mgrt_text;
void mgrt_sink_into(mgrt_sink *sink, mgrt_text *text);
int32_t mgrt_sink_flush(mgrt_sink *sink);
void mgrt_put_bytes(mgrt_sink *sink, const char *bytes, size_t count);
void mgrt_put(mgrt_sink *sink, const char *text);
void mgrt_put_spaces(mgrt_sink *sink, int64_t count);
void mgrt_put_sizes(mgrt_sink *sink, const int64_t *sizes, int64_t count, const char *separator);

static inline int64_t mgrt_product(const int64_t *sizes, int64_t count) {
    /* Unsigned, since the sizes before a 0 may multiply to anything. */
    uint64_t product = 1;
    for (int64_t i = 0; i < count; i++) {
        product *= (uint64_t)sizes[i];
    }
    return (int64_t)product;
}
