/* `load` at run time. */
#include "archive.h"

typedef struct {
    mgrt_context *context;
    mgrt_type type;
    const char *path, *member, *site;
} request;

static void *refuse(request load, const char *reason) {
    /* The path is cut, so that the reason and the site always fit. */
    mgrt_fail(load.context, "mg.load: cannot read '%.1024s%s%.1024s': %s\n  at %s", load.member ? load.member : "",
              load.member ? "' in '" : "", load.path, reason, load.site);
    return nullptr;
}

/* Leaves the source at the first element. */
static const char *describe(request load, mgrt_source *source, mgrt_npy *array) {
    if (load.member && !mgrt_has_ending(load.path, ".npz")) {
        return mgrt_find_in_safetensors(source, load.member, array);
    }
    const char *reason = load.member ? mgrt_find_in_npz(source, load.member) : nullptr;
    return reason ? reason : mgrt_read_npy_header(source, array);
}

static void *read_array(request load, mgrt_source *source, int64_t rank, int64_t *shape) {
    mgrt_npy array;
    const char *reason = describe(load, source, &array);
    if (reason) {
        return refuse(load, reason);
    }
    if (array.rank != rank) {
        char mismatch[64];
        snprintf(mismatch, sizeof mismatch, "it has rank %lld, and the program expects rank %lld", array.rank, rank);
        return refuse(load, mismatch);
    }
    void *data = mgrt_allocate(load.context, load.type, rank, array.shape, load.site);
    if (!data) {
        return nullptr;
    }
    char room[MGRT_NPY_REASON_BYTES];
    reason = mgrt_read_npy_elements(source, &array, data, load.type, room);
    reason = reason ? reason : mgrt_source_verify(source);
    if (reason) {
        mgrt_release(load.context, data);
        return refuse(load, reason);
    }
    for (int64_t axis = 0; axis < rank; axis++) {
        shape[axis] = array.shape[axis];
    }
    return data;
}

static void *read_file(request load, const char *resolved, int64_t rank, int64_t *shape) {
    mgrt_file_status status = {};
    const char *reason = mgrt_inspect(resolved, &status);
    if (reason) {
        return refuse(load, reason);
    }
    int file = open(resolved, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return refuse(load, mgrt_reason(errno));
    }
    mgrt_source source = {.file = file, .end = status.size, .size = status.size};
    void *data = read_array(load, &source, rank, shape);
    mgrt_source_close(&source);
    return data;
}

/* A debugger that runs the program again supplies what was read the first time, since the file may have changed. */
static void *recall(request load, const mgrt_item *earlier, int64_t *shape) {
    void *data = mgrt_allocate(load.context, load.type, earlier->rank, earlier->shape, load.site);
    if (data) {
        memcpy(shape, earlier->shape, (size_t)earlier->rank * sizeof *shape);
        mgrt_convert(data, load.type, earlier->data, earlier->type, (int64_t)mgrt_elements(earlier->rank, shape));
    }
    return data;
}

void *mgrt_load(mgrt_context *context, mgrt_type type, const char *path, const char *member, int64_t rank,
                int64_t *shape, const char *site) {
    request load = {context, type, path, member, site};
    char resolved[PATH_MAX];
    const char *reason = mgrt_resolve(context, path, resolved);
    if (reason) {
        return refuse(load, reason);
    }
    mgrt_item array = {.rank = rank, .shape = shape, .name = resolved, .levels = member, .type = type};
    mgrt_verdict verdict = mgrt_tell(context, MGRT_LOAD, &array, 0);
    if (verdict != MGRT_PROCEED) {
        return verdict == MGRT_SKIP ? recall(load, &array, shape) : nullptr;
    }
    void *data = read_file(load, resolved, rank, shape);
    if (data) {
        array.data = data;
        mgrt_tell(context, MGRT_LOADED, &array, 0);
    }
    return data;
}
