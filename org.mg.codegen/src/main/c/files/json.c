/* As much of JSON as a safetensors header needs. */
#include "json.h"

static void skip_spaces(const char **at) {
    while (**at == ' ' || **at == '\t' || **at == '\n' || **at == '\r') {
        ++*at;
    }
}

bool mgrt_json_consume(const char **at, char expected) {
    skip_spaces(at);
    bool found = **at == expected;
    *at += found;
    return found;
}

static int64_t read_unit(const char **at) {
    char digits[5];
    snprintf(digits, sizeof digits, "%.4s", *at);
    *at += strlen(digits);
    return strtoll(digits, nullptr, 16);
}

/* What follows a backslash, in UTF-8. Gives the number of bytes. */
static int unescape(const char **at, unsigned char bytes[static 4]) {
    static constexpr char letters[] = "bfnrt", meanings[] = "\b\f\n\r\t";
    char escape = *(*at)++;
    int64_t point = escape == 'u' ? read_unit(at) : strchr(letters, escape) ? meanings[strchr(letters, escape) - letters] : escape;
    if (point >= 0xd800 && point < 0xdc00 && strncmp(*at, "\\u", 2) == 0) {
        *at += 2;
        point = 0x10000 + (point - 0xd800) * 0x400 + (read_unit(at) & 0x3ff);
    }
    int count = point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
    for (int i = count - 1; i > 0; i--, point >>= 6) {
        bytes[i] = (unsigned char)(0x80 | (point & 0x3f));
    }
    bytes[0] = (unsigned char)(count == 1 ? point : 0xff00 >> count | point);
    return count;
}

bool mgrt_json_string(const char **at, const char *wanted, bool *matches) {
    if (!mgrt_json_consume(at, '"')) {
        return false;
    }
    *matches = true;
    while (**at && **at != '"') {
        unsigned char bytes[4] = {(unsigned char)*(*at)++};
        int count = bytes[0] == '\\' && **at ? unescape(at, bytes) : 1;
        for (int i = 0; i < count && *matches; i++) {
            *matches = *wanted && (unsigned char)*wanted++ == bytes[i];
        }
    }
    *matches &= !*wanted;
    return mgrt_json_consume(at, '"');
}

bool mgrt_json_skip(const char **at) {
    bool unused;
    for (int64_t depth = 0; **at;) {
        if (depth == 0 && (**at == ',' || **at == '}' || **at == ']')) {
            return true;
        }
        depth += (**at == '{' || **at == '[') - (**at == '}' || **at == ']');
        if (**at != '"') {
            ++*at;
        } else if (!mgrt_json_string(at, "", &unused)) {
            return false;
        }
    }
    return false;
}

const char *mgrt_json_field(const char *object, const char *key) {
    const char *at = object;
    for (bool more = mgrt_json_consume(&at, '{'), matches; more; more = mgrt_json_skip(&at) && mgrt_json_consume(&at, ',')) {
        if (!mgrt_json_string(&at, key, &matches) || !mgrt_json_consume(&at, ':')) {
            return nullptr;
        }
        if (matches) {
            return at;
        }
    }
    return nullptr;
}

int64_t mgrt_json_sizes(const char *list, int64_t *sizes, int64_t most) {
    int64_t count = 0;
    if (!list || !mgrt_json_consume(&list, '[')) {
        return -1;
    }
    for (bool more = true; !mgrt_json_consume(&list, ']'); more = mgrt_json_consume(&list, ',')) {
        if (!more || count == most || *list < '0' || *list > '9') {
            return -1;
        }
        char *end;
        sizes[count++] = strtoll(list, &end, 10);
        list = end;
    }
    return count;
}
