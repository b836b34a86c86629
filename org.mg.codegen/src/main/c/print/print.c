/* One `print` statement, in the context's format. */
#include "print.h"

int32_t mgrt_write_all(int file, const char *bytes, size_t count) {
    for (size_t done = 0; done < count;) {
        int64_t written = write(file, bytes + done, count - done);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

static int32_t write_to_host(void *target, const char *bytes, size_t count) {
    mgrt_context *context = target;
    return context->write ? context->write(bytes, (int64_t)count)
                          : (context->output_error = mgrt_write_all(STANDARD_OUTPUT, bytes, count));
}

void mgrt_open_output(mgrt_sink *sink, mgrt_context *context) {
    mgrt_sink_open(sink, write_to_host, context);
}

int32_t mgrt_close_output(mgrt_sink *sink, mgrt_context *context) {
    if (mgrt_sink_flush(sink) != 0) {
        mgrt_fail(context, "mg.print: the output is closed");
        return MGRT_OUTPUT_CLOSED;
    }
    return MGRT_OK;
}

int32_t mgrt_print(mgrt_context *context, const mgrt_item *items, int64_t count) {
    const char *heading = count > 0 ? items->name : nullptr;
    if (heading && strcmp(heading, "probe") == 0) {
        return mgrt_status_of(mgrt_tell(context, MGRT_PROBE, items, count));
    }
    mgrt_verdict verdict = mgrt_tell(context, MGRT_PRINT, nullptr, 0);
    if (verdict == MGRT_STOP) {
        return MGRT_FAILED;
    } else if (heading) {
        return mgrt_draw(context, items, verdict == MGRT_SKIP);
    } else if (verdict == MGRT_SKIP) {
        return MGRT_OK;
    }
    mgrt_sink sink;
    mgrt_open_output(&sink, context);
    switch (context->format) {
    case MGRT_PRETTY:
    case MGRT_PRETTY_ABRIDGED:
        mgrt_print_pretty(&sink, items, count, context->format == MGRT_PRETTY_ABRIDGED);
        break;
    case MGRT_MEMREF:
        mgrt_print_memref(&sink, items, count);
        break;
    case MGRT_JSON:
        mgrt_print_json(&sink, items, count);
        break;
    }
    return mgrt_close_output(&sink, context);
}
