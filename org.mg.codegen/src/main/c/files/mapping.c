/* Tables, which the compiler has parsed into files of doubles. */
#include "files.h"

struct mgrt_mapping {
    mgrt_mapping *next;
    const char *path;
    void *file;
    size_t bytes;
    /* In the file, or in f32 a copy of it. */
    const void *values;
};

static const char *map(mgrt_mapping *mapping, int64_t count) {
    mgrt_file_status status;
    const char *reason = mgrt_inspect(mapping->path, &status);
    if (reason || status.mode == 0 || status.size != (uint64_t)count * sizeof(double)) {
        return reason ? reason : "it is gone or damaged; run the program again";
    }
    int file = open(mapping->path, O_RDONLY | O_CLOEXEC);
    /* Even a table without values needs an address. */
    mapping->bytes = status.size ? status.size : 1;
    mapping->file = mgrt_map_file(file, mapping->bytes);
    reason = mapping->file ? nullptr : mgrt_reason(errno);
    close(file);
    return reason;
}

const void *mgrt_map(mgrt_context *context, mgrt_type type, const char *path, int64_t count, const char *site) {
    for (const mgrt_mapping *known = context->mappings; known; known = known->next) {
        if (known->path == path) {
            return known->values;
        }
    }
    mgrt_mapping *mapping = calloc(1, sizeof *mapping);
    if (mapping) {
        *mapping = (mgrt_mapping){.next = context->mappings, .path = path};
    }
    const char *reason = mapping ? map(mapping, count) : "not enough memory";
    if (reason) {
        free(mapping);
        mgrt_fail(context, "mg.load: cannot read the table's values in '%.1024s': %s\n  at %s", path, reason, site);
        return nullptr;
    }
    context->mappings = mapping;
    void *values = type == MGRT_F64 ? mapping->file : mgrt_allocate(context, type, 1, &count, site);
    if (values && type != MGRT_F64) {
        mgrt_convert(values, type, mapping->file, MGRT_F64, count);
    }
    return mapping->values = values;
}

void mgrt_unmap_all(mgrt_context *context) {
    for (mgrt_mapping *mapping; (mapping = context->mappings);) {
        context->mappings = mapping->next;
        mgrt_unmap_file(mapping->file, mapping->bytes);
        free(mapping);
    }
}
