/* The texts that the elements of a column of text stand for. */
#pragma once

#include "mgrt.h"
#include "sink.h"

/* The caller frees `starts`. */
typedef struct {
    const char **starts;
    int64_t count;
} mgrt_levels;

/* With a null `start` for a missing one. */
typedef struct {
    const char *start;
    size_t length;
} mgrt_level;

/* levels.c. An item of numbers has none. Without memory for them, the sink fails. */
mgrt_levels mgrt_index_levels(mgrt_sink *sink, const mgrt_item *item);
mgrt_level mgrt_level_at(mgrt_levels levels, double position);
