/* An executable's arguments. Parameter.java applies the same rules for `mgc run`. */
#include "mgrt.h"
#include "system/system_files.h"

/* Not all that strtod takes: no spaces, no hexadecimal, and no NaN. */
static bool has_only(const char *text, const char *characters) {
    while (*text && strchr(characters, *text)) {
        text++;
    }
    return !*text;
}

static bool read_value(const mgrt_parameter *parameter, const char *text, double *value) {
    char *end;
    *value = strtod(text, &end);
    const char *magnitude = text + (*text == '-' || *text == '+');
    if (end == text || *end) {
        return false;
    }
    return parameter->is_whole
               ? has_only(magnitude, "0123456789") && *value >= parameter->least && *value <= (double)MGRT_MAX_ELEMENTS
               : has_only(magnitude, "0123456789.eE+-") || strcmp(magnitude, "inf") == 0;
}

bool mgrt_read_setting(const char *program, const char *argument, const mgrt_parameter *parameters, int64_t count,
                       mgrt_setting *setting) {
    const char *equals = strchr(argument, '=');
    if (!equals) {
        dprintf(STANDARD_ERROR, "%s: expected NAME=VALUE, not '%s'\n", program, argument);
        return false;
    }
    size_t length = (size_t)(equals - argument);
    for (const mgrt_parameter *parameter = parameters; parameter < parameters + count; parameter++) {
        if (strlen(parameter->name) == length && strncmp(parameter->name, argument, length) == 0) {
            setting->name = parameter->name;
            if (read_value(parameter, equals + 1, &setting->value)) {
                return true;
            }
            dprintf(STANDARD_ERROR, "%s: %s takes %s, not '%s'\n", program, parameter->name, parameter->description,
                    equals + 1);
            return false;
        }
    }
    dprintf(STANDARD_ERROR, "%s: unknown parameter '%.*s'\n", program, (int)length, argument);
    return false;
}
