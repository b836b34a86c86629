/* A context's life, and the failures that it records. */
#include "print/numeral.h"
#include "system/machine.h"

/* In a check's message this byte stands for the next size. The compiler keeps it out of users' text. */
static constexpr char SIZE_HOLE = '\1';

mgrt_context *mgrt_open(int64_t threads, int64_t format, mgrt_writer write, const char *directory) {
    mgrt_context *context = calloc(1, sizeof *context);
    if (context) {
        int64_t wanted = threads > 0 ? threads : mgrt_default_threads();
        /* More threads than CPUs would only take turns, and each would cost a wake-up and a share of its own. */
        context->threads = __builtin_elementwise_min(wanted, mgrt_usable_cpus());
        context->format = (mgrt_format)format;
        context->write = write;
        context->directory = directory;
    }
    return context;
}

int64_t mgrt_thread_limit(const mgrt_context *context) {
    return context->threads;
}

const char *mgrt_error(const mgrt_context *context) {
    return context->error;
}

void mgrt_close(mgrt_context *context) {
    mgrt_free_all(context);
    free(context);
}

int32_t mgrt_fail(mgrt_context *context, const char *format, ...) {
    __builtin_va_list arguments;
    __builtin_va_start(arguments, format);
    vsnprintf(context->error, sizeof context->error, format, arguments);
    __builtin_va_end(arguments);
    return MGRT_FAILED;
}

int32_t mgrt_fail_check(mgrt_context *context, const char *message, const int64_t *sizes) {
    constexpr size_t longest_size = 21;
    size_t length = 0;
    for (; *message && length + longest_size < sizeof context->error; message++) {
        if (*message == SIZE_HOLE) {
            length += (size_t)snprintf(context->error + length, longest_size, "%ld", *sizes++);
        } else {
            context->error[length++] = *message;
        }
    }
    context->error[length] = '\0';
    return MGRT_FAILED;
}

int32_t mgrt_fail_whole(mgrt_context *context, const double *value, int64_t low, int64_t high, const char *message,
                        const char *site) {
    mgrt_numeral found = mgrt_message_numeral(*value);
    return mgrt_fail(context, "%s\n  at %s: found %s, expected a whole number from %ld to %ld", message, site,
                     found.text, low, high - 1);
}

int32_t mgrt_check_whole(mgrt_context *context, const double *values, int64_t count, int64_t low, int64_t high,
                         const char *message, const char *site) {
    for (int64_t i = 0; i < count; i++) {
        double value = values[i];
        if (!(value >= (double)low && value < (double)high && (double)(int64_t)value == value)) {
            return mgrt_fail_whole(context, values + i, low, high, message, site);
        }
    }
    return MGRT_OK;
}
