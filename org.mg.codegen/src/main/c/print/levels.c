/* Finds a column's texts, each of which ends in a hole. */
#include "levels.h"
#include "template.h"

mgrt_levels mgrt_index_levels(mgrt_sink *sink, const mgrt_item *item) {
    if (!item->levels) {
        return (mgrt_levels){};
    }
    int64_t count = 0;
    for (const char *at = item->levels; *at; at++) {
        count += *at == MGRT_HOLE;
    }
    const char **starts = calloc((size_t)count + 1, sizeof *starts);
    if (!starts) {
        sink->failure = ENOMEM;
        return (mgrt_levels){};
    }
    starts[0] = item->levels;
    for (int64_t i = 0; i < count; i++) {
        starts[i + 1] = strchr(starts[i], MGRT_HOLE) + 1;
    }
    return (mgrt_levels){starts, count};
}

mgrt_level mgrt_level_at(mgrt_levels levels, double position) {
    if (!(position >= 0 && position < (double)levels.count)) {
        return (mgrt_level){};
    }
    const char **start = levels.starts + (int64_t)position;
    return (mgrt_level){start[0], (size_t)(start[1] - start[0] - 1)};
}
