/* The files from which editors and --plots draw; PictureFile.java reads them. A statement is its kind, its title and the
 * number of its fields, and for each field its name, its levels, its rank, its shape and its elements as doubles. A text is
 * its length and its bytes. Whole numbers take eight bytes. */
#include "files/files.h"
#include "pictures.h"

static int32_t write_to_file(void *file, const char *bytes, size_t count) {
    return mgrt_write_all(*(int *)file, bytes, count);
}

static void put_whole(mgrt_sink *sink, int64_t value) {
    mgrt_put_bytes(sink, (const char *)&value, sizeof value);
}

static void put_text(mgrt_sink *sink, const char *text) {
    put_whole(sink, (int64_t)strlen(text));
    mgrt_put(sink, text);
}

static int32_t write_statement(int file, const char *title, const mgrt_item *items) {
    mgrt_sink sink;
    mgrt_sink_open(&sink, write_to_file, &file);
    put_text(&sink, items->name);
    put_text(&sink, title);
    put_whole(&sink, items[2].fields);
    for (const mgrt_item *field = items + 3; field < items + 3 + items[2].fields; field++) {
        put_text(&sink, field->name);
        put_text(&sink, field->levels ? field->levels : "");
        put_whole(&sink, field->rank);
        for (int64_t axis = 0; axis < field->rank; axis++) {
            put_whole(&sink, field->shape[axis]);
        }
        for (int64_t i = 0, count = mgrt_product(field->shape, field->rank); i < count; i++) {
            double value = mgrt_element(field, i);
            mgrt_put_bytes(&sink, (const char *)&value, sizeof value);
        }
    }
    return mgrt_sink_flush(&sink);
}

int32_t mgrt_feed_picture(mgrt_context *context, int64_t number, const char *title, const mgrt_item *items, bool adds) {
    char path[PATH_MAX], draft[PATH_MAX];
    snprintf(path, sizeof path, "%s/%lld.picture", context->feed, number);
    snprintf(draft, sizeof draft, "%s/%lld.draft", context->feed, number);
    int file = open(adds ? path : draft, O_WRONLY | O_CREAT | O_CLOEXEC | (adds ? O_APPEND : O_TRUNC), 0600);
    int error = file < 0 ? errno : write_statement(file, title, items);
    if (file >= 0) {
        close(file);
    }
    if (!error && !adds && rename(draft, path) != 0) {
        error = errno;
    }
    return error ? mgrt_fail(context, "mg.%s: cannot write '%.1024s': %s", items->name, path, mgrt_reason(error))
                 : MGRT_OK;
}
