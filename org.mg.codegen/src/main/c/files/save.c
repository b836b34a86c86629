/* `save`, as .npy or .csv. */
#include "npy.h"
#include "print/template.h"

enum { NPY_ALIGNMENT = 64, NPY_PREFIX_BYTES = MGRT_NPY_MAGIC_BYTES + 4 };

static void write_npy(mgrt_sink *sink, const mgrt_item *tensor) {
    char header[320] = "{'descr': '<f8', 'fortran_order': False, 'shape': (";
    int length = (int)strlen(header);
    for (int64_t axis = 0; axis < tensor->rank; axis++) {
        const char *after = axis + 1 < tensor->rank ? ", " : tensor->rank == 1 ? "," : "";
        length += snprintf(header + length, sizeof header - (size_t)length, "%ld%s", tensor->shape[axis], after);
    }
    length += snprintf(header + length, sizeof header - (size_t)length, "), }");
    int padding = NPY_ALIGNMENT - 1 - (NPY_PREFIX_BYTES + length) % NPY_ALIGNMENT;
    int padded_length = length + padding + 1;
    char version_and_length[] = {1, 0, (char)padded_length, (char)(padded_length >> 8)};

    mgrt_put(sink, MGRT_NPY_MAGIC);
    mgrt_put_bytes(sink, version_and_length, sizeof version_and_length);
    mgrt_put(sink, header);
    mgrt_put_spaces(sink, padding);
    mgrt_put(sink, "\n");
    size_t elements = (size_t)mgrt_product(tensor->shape, tensor->rank);
    mgrt_put_bytes(sink, (const char *)tensor->data, elements * sizeof *tensor->data);
}

/* Whole numbers keep their `.0`, so that no reader can take `1,234` for one number. */
static void write_csv(mgrt_sink *sink, const mgrt_item *tensor) {
    int64_t elements = mgrt_product(tensor->shape, tensor->rank);
    int64_t columns = tensor->rank == 2 ? tensor->shape[1] : 1;
    for (int64_t i = 0; i < elements && !sink->failure; i++) {
        mgrt_put(sink, mgrt_round_trip_numeral(tensor->data[i]).text);
        mgrt_put(sink, (i + 1) % columns == 0 ? "\n" : ",");
    }
}

/* Not strcasecmp, which follows the locale. */
static bool has_ending(const char *path, const char *lower_case) {
    const char *ending = strrchr(path, '.');
    for (; ending && *ending && *lower_case; ending++, lower_case++) {
        if ((*ending >= 'A' && *ending <= 'Z' ? *ending - 'A' + 'a' : *ending) != *lower_case) {
            return false;
        }
    }
    return ending && !*ending && !*lower_case;
}

static const char *save(const char *path, const mgrt_item *tensor) {
    if (has_ending(path, ".npy")) {
        return mgrt_replace_file(path, write_npy, tensor);
    }
    if (!has_ending(path, ".csv")) {
        return "the name must end in .npy or .csv";
    }
    if (tensor->rank > 2) {
        return "a .csv file holds rank 2 at most; use .npy";
    }
    if (mgrt_product(tensor->shape, tensor->rank) == 0) {
        return "a .csv file cannot hold a tensor without elements; use .npy";
    }
    return mgrt_replace_file(path, write_csv, tensor);
}

static int32_t outcome(mgrt_context *context, const char *path, const char *reason, const char *site) {
    return reason ? mgrt_fail(context, "mg.save: cannot write '%.1024s': %s\n  at %s", path, reason, site) : MGRT_OK;
}

int32_t mgrt_check_save(mgrt_context *context, const char *path, const char *site) {
    char resolved[PATH_MAX];
    const char *reason = mgrt_resolve(context, path, resolved);
    return outcome(context, path, reason ? reason : mgrt_check_replaceable(resolved), site);
}

int32_t mgrt_save(mgrt_context *context, const mgrt_item tensor_and_path[static 2], const char *site) {
    /* One that is cut off here is still too long to resolve. */
    char path[PATH_MAX + 1], resolved[PATH_MAX];
    mgrt_sink sink;
    mgrt_text text = {path, sizeof path};
    mgrt_sink_into(&sink, &text);
    mgrt_put_text(&sink, tensor_and_path + 1);
    mgrt_sink_flush(&sink);
    const char *reason = mgrt_resolve(context, path, resolved);
    return outcome(context, path, reason ? reason : save(resolved, tensor_and_path), site);
}
