/* The start and end of a program that runs without Java. Its statuses are those of `mgc run`. */
#include "files/files.h"
#include "system/machine.h"

static int output_error;

static int32_t write_output(const char *bytes, int64_t count) {
    for (int64_t done = 0; done < count;) {
        long written = write(STANDARD_OUTPUT, bytes + done, (size_t)(count - done));
        if (written >= 0) {
            done += written;
        } else if (errno != EINTR) {
            output_error = errno;
            return 1;
        }
    }
    return 0;
}

/* Negative for an unknown name. */
static int format_named(const char *name) {
    if (!name || !*name || strcmp(name, "pretty") == 0) {
        return isatty(STANDARD_OUTPUT) ? MGRT_PRETTY_ABRIDGED : MGRT_PRETTY;
    }
    return strcmp(name, "memref") == 0 ? MGRT_MEMREF : strcmp(name, "json") == 0 ? MGRT_JSON : -1;
}

static bool is_thread_count(const char *text) {
    char *end;
    return !text || !*text || (strtol(text, &end, 10) >= 1 && !*end);
}

static int explain(const char *name, int32_t status, const char *message) {
    switch (status) {
    case MGRT_OK:
        return 0;
    case MGRT_OUTPUT_CLOSED:
        if (output_error == EPIPE) {
            return EXIT_BROKEN_PIPE;
        }
        dprintf(STANDARD_ERROR, "%s: cannot write the output: %s\n", name, mgrt_reason(output_error));
        return EXIT_USAGE;
    case MGRT_NO_DEVICE:
        dprintf(STANDARD_ERROR, "%s: %s\n", name, message);
        return EXIT_USAGE;
    default:
        dprintf(STANDARD_ERROR, "%s\n", message);
        return EXIT_FAILED_CHECK;
    }
}

int mgrt_run(const char *name, mgrt_entry program, int64_t threads, const char *format, const char *directory) {
    mgrt_context *context = mgrt_open(threads, format_named(format), write_output, directory);
    if (!context) {
        return explain(name, MGRT_FAILED, "mg.alloc: not enough memory");
    }
    int status = explain(name, program(context), context->error);
    mgrt_close(context);
    return status;
}

int mgrt_main(int count, char **arguments, mgrt_entry program) {
    const char *name = count > 0 ? arguments[0] : "program";
    const char *format = getenv("MG_PRINT"), *threads = getenv("MG_THREADS");
    if (count > 1) {
        dprintf(STANDARD_ERROR, "%s: takes no arguments; MG_PRINT and MG_THREADS set its options\n", name);
        return EXIT_USAGE;
    }
    if (format_named(format) < 0) {
        dprintf(STANDARD_ERROR, "%s: MG_PRINT takes pretty, memref, json; not '%s'\n", name, format);
        return EXIT_USAGE;
    }
    if (!is_thread_count(threads)) {
        dprintf(STANDARD_ERROR, "%s: MG_THREADS takes 1 or more, not '%s'\n", name, threads);
        return EXIT_USAGE;
    }
    const char *objection = mgrt_cpu_objection();
    if (objection) {
        dprintf(STANDARD_ERROR, "%s: %s\n", name, objection);
        return EXIT_USAGE;
    }
    return mgrt_run(name, program, 0, format, nullptr);
}
