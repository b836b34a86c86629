/* The messages of failed checks. */
#include "mgrt.h"
#include "print/template.h"

int32_t mgrt_fail(mgrt_context *context, const char *format, ...) {
    __builtin_va_list arguments;
    __builtin_va_start(arguments, format);
    vsnprintf(context->error, sizeof context->error, format, arguments);
    __builtin_va_end(arguments);
    return MGRT_FAILED;
}

/* Writes from `length` on. The holes take the sizes forwards or backwards, by the sign of `step`. */
static void append(mgrt_context *context, size_t length, const char *message, const int64_t *sizes, int step) {
    constexpr size_t longest_size = 21;
    for (; *message && length + longest_size < sizeof context->error; message++) {
        if (*message == MGRT_HOLE) {
            length += (size_t)snprintf(context->error + length, longest_size, "%lld", step > 0 ? *sizes++ : *--sizes);
        } else {
            context->error[length++] = *message;
        }
    }
    context->error[length] = '\0';
}

int32_t mgrt_fail_check(mgrt_context *context, const char *message, const int64_t *sizes) {
    append(context, 0, message, sizes, 1);
    return MGRT_FAILED;
}

void mgrt_unwind(mgrt_context *context, const char *lines, const int64_t *after) {
    append(context, strlen(context->error), lines, after, -1);
}

int32_t mgrt_check_whole(mgrt_context *context, const void *values, mgrt_type type, int64_t count, int64_t low,
                         int64_t high, const char *message, const char *site) {
    for (int64_t i = 0; i < count; i++) {
        double value = mgrt_get(values, type, i);
        if (!(value >= (double)low && value < (double)high && (double)(int64_t)value == value)) {
            return mgrt_fail(context, "%s\n  at %s: found %s, expected a whole number from %lld to %lld", message, site,
                             mgrt_message_numeral(value, type).text, low, high - 1);
        }
        if (type == MGRT_F32 && __builtin_fabs(value) >= 0x1p24) {
            return mgrt_fail(context,
                             "mg.precision: a whole number is too large for f32\n  at %s: found %.0f, and from 2^24 on "
                             "several round to one value; use a size, or precision f64",
                             site, value);
        }
    }
    return MGRT_OK;
}
