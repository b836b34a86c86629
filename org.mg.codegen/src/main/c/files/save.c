/* `save`, in the format that the path's ending names. */
#include "archive.h"
#include "print/template.h"

static const char *save(const char *path, const mgrt_item *value) {
    bool is_npz = mgrt_has_ending(path, ".npz");
    if (is_npz || mgrt_has_ending(path, ".safetensors")) {
        return value->fields ? mgrt_replace_file(path, is_npz ? mgrt_write_npz : mgrt_write_safetensors, value)
                             : "an archive holds a record";
    }
    if (mgrt_has_ending(path, ".npy")) {
        return value->fields ? "a .npy file holds one tensor" : mgrt_replace_file(path, mgrt_write_npy, value);
    }
    if (!mgrt_has_ending(path, ".csv")) {
        return "the name must end in .npy, .csv, .npz or .safetensors";
    }
    const char *objection = mgrt_csv_objection(value);
    return objection ? objection : mgrt_replace_file(path, mgrt_write_csv, value);
}

static int32_t outcome(mgrt_context *context, const char *path, const char *reason, const char *site) {
    return reason ? mgrt_fail(context, "mg.save: cannot write '%.1024s': %s\n  at %s", path, reason, site) : MGRT_OK;
}

int32_t mgrt_check_save(mgrt_context *context, const char *path, const char *site) {
    char resolved[PATH_MAX];
    const char *reason = mgrt_resolve(context, path, resolved);
    return outcome(context, path, reason ? reason : mgrt_check_replaceable(resolved), site);
}

int32_t mgrt_save(mgrt_context *context, const mgrt_item *value, const char *site) {
    /* One that is cut off here is still too long to resolve. */
    char path[PATH_MAX + 1], resolved[PATH_MAX];
    mgrt_sink sink;
    mgrt_text text = {path, sizeof path};
    mgrt_sink_into(&sink, &text);
    mgrt_put_text(&sink, mgrt_next_item(value));
    mgrt_sink_flush(&sink);
    const char *reason = mgrt_resolve(context, path, resolved);
    mgrt_verdict verdict = reason ? MGRT_PROCEED : mgrt_tell(context, MGRT_SAVE, resolved, 0);
    if (verdict != MGRT_PROCEED) {
        return mgrt_status_of(verdict);
    }
    return outcome(context, path, reason ? reason : save(resolved, value), site);
}
