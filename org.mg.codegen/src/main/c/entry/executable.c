/* The start and end of a program that runs without Java. Its statuses are those of `mgc run`. */
#include "files/files.h"
#include "system/machine.h"

/* Negative for an unknown name. */
static int format_named(const char *name) {
    if (!name || !*name || strcmp(name, "pretty") == 0) {
        return isatty(STANDARD_OUTPUT) ? MGRT_PRETTY_ABRIDGED : MGRT_PRETTY;
    }
    return strcmp(name, "memref") == 0 ? MGRT_MEMREF : strcmp(name, "json") == 0 ? MGRT_JSON : -1;
}

static bool is_thread_count(const char *text) {
    char *end;
    return !text || !*text || (strtoll(text, &end, 10) >= 1 && !*end);
}

static int explain(const char *name, int32_t status, const char *message, int output_error) {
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

int mgrt_run(const char *name, mgrt_entry program, int64_t threads, const char *format, const char *directory,
             const mgrt_setting *settings) {
    mgrt_context *context = mgrt_open(threads, format_named(format), nullptr, directory);
    if (!context) {
        return explain(name, MGRT_FAILED, "mg.alloc: not enough memory", 0);
    }
    mgrt_configure(context, settings);
    mgrt_feed(context, getenv("MG_FEED"));
    int32_t outcome = program(context);
    int32_t shown = mgrt_finish_pictures(context);
    outcome = outcome == MGRT_OK ? shown : outcome;
    int status = explain(name, outcome, context->error, context->output_error);
    mgrt_close(context);
    return status;
}

int mgrt_main(int count, char **arguments, mgrt_entry program, const mgrt_parameter *parameters,
              int64_t parameter_count, const char *listing) {
    const char *name = count > 0 ? arguments[0] : "program";
    const char *format = getenv("MG_PRINT"), *threads = getenv("MG_THREADS");
    mgrt_setting settings[count + 1];
    settings[0] = (mgrt_setting){};
    for (int i = 1; i < count; i++) {
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0) {
            dprintf(STANDARD_OUTPUT, "Usage: %s%s\n\n%s\n\nMG_PRINT (pretty, memref or json) and MG_THREADS set its options.\n",
                    name, parameter_count ? " [NAME=VALUE]..." : "", listing);
            return 0;
        }
        if (!mgrt_read_setting(name, arguments[i], parameters, parameter_count, settings + i - 1)) {
            dprintf(STANDARD_ERROR, "%s\n", listing);
            return EXIT_USAGE;
        }
        settings[i] = (mgrt_setting){};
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
    return mgrt_run(name, program, 0, format, nullptr, settings);
}
