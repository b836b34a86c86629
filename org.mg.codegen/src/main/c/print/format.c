/* A number in one of Python's formats: [[fill]align][sign][0][width][,][.precision][type]. */
#include "template.h"

/* The greatest double has 309 digits, and a precision has two. */
enum { MOST_BYTES = 512, DEFAULT_PRECISION = 6, NO_PRECISION = -1 };

typedef struct {
    char fill, align, sign, type;
    bool groups;
    int width, precision;
} specification;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_one_of(char c, const char *choices) {
    return c && strchr(choices, c);
}

static int read_whole(const char **text) {
    int value = 0;
    for (; is_digit(**text); ++*text) {
        value = 10 * value + (**text - '0');
    }
    return value;
}

/* An `align` of '=' pads between the sign and the digits. */
static specification parse(const char *text) {
    specification format = {.precision = NO_PRECISION};
    format.fill = *text && is_one_of(text[1], "<>^") ? *text++ : '\0';
    format.align = is_one_of(*text, "<>^") ? *text++ : '\0';
    format.sign = is_one_of(*text, "+- ") ? *text++ : '-';
    bool zeros = *text == '0';
    format.fill = format.fill ? format.fill : zeros ? '0' : ' ';
    format.align = format.align ? format.align : zeros ? '=' : '>';
    format.width = read_whole(&text);
    format.groups = *text == ',';
    text += format.groups;
    if (*text == '.') {
        text++;
        format.precision = read_whole(&text);
    }
    format.type = *text;
    return format;
}

/* The C library writes the host's decimal point, which may be any bytes. */
static void restore_point(char *digits) {
    char *point = digits;
    while (is_digit(*point)) {
        point++;
    }
    if (*point && *point != 'e') {
        char *after = point;
        while (*after && !is_digit(*after)) {
            after++;
        }
        *point = '.';
        memmove(point + 1, after, strlen(after) + 1);
    }
}

/* Without a sign. A `d` that meets a fraction shows it, as no format does. */
static void spell(double magnitude, specification format, char digits[static MOST_BYTES]) {
    bool is_plain = format.type == 'd' || (!format.type && format.precision == NO_PRECISION);
    bool is_whole = magnitude >= 0x1p52 || magnitude == (double)(int64_t)(magnitude < 0x1p52 ? magnitude : 0);
    int precision = format.precision == NO_PRECISION ? DEFAULT_PRECISION : format.precision;
    if (!__builtin_isfinite(magnitude) || (is_plain && !is_whole)) {
        snprintf(digits, MOST_BYTES, "%s", mgrt_six_digit_numeral(magnitude).text);
        return;
    }
    if (is_plain || is_one_of(format.type, "f%")) {
        snprintf(digits, MOST_BYTES, "%.*f", is_plain ? 0 : precision, magnitude);
    } else {
        snprintf(digits, MOST_BYTES, format.type == 'e' ? "%.*e" : "%.*g", precision, magnitude);
    }
    restore_point(digits);
}

static void put_repeated(mgrt_sink *sink, char fill, int count) {
    for (int i = 0; i < count; i++) {
        mgrt_put_bytes(sink, &fill, 1);
    }
}

static int with_commas(int digits, specification format) {
    return digits + (format.groups && digits > 0 ? (digits - 1) / 3 : 0);
}

void mgrt_put_formatted(mgrt_sink *sink, double value, mgrt_type type, const char *text) {
    if (strcmp(text, "r") == 0) {
        mgrt_put(sink, mgrt_message_numeral(value, type).text);
        return;
    }
    specification format = parse(text);
    char digits[MOST_BYTES];
    spell(__builtin_fabs(format.type == '%' ? 100 * value : value), format, digits);
    bool is_negative = value < 0 || (value == 0 && __builtin_signbit(value) && format.type != 'd');
    const char *sign = is_negative ? "-" : format.sign == '+' ? "+" : format.sign == ' ' ? " " : "";
    const char *unit = format.type == '%' ? "%" : "";

    int whole = 0, zeros = 0;
    while (is_digit(digits[whole])) {
        whole++;
    }
    int room = format.width - (int)(strlen(sign) + strlen(digits + whole) + strlen(unit));
    while (format.align == '=' && format.fill == '0' && whole > 0 && with_commas(zeros + whole, format) < room) {
        zeros++;
    }
    int padding = room - with_commas(zeros + whole, format);
    int before = format.align == '>' ? padding : format.align == '^' ? padding / 2 : 0;
    int inside = format.align == '=' ? padding : 0;

    put_repeated(sink, format.fill, before);
    mgrt_put(sink, sign);
    put_repeated(sink, format.fill, inside);
    for (int i = -zeros; i < whole; i++) {
        mgrt_put(sink, format.groups && i > -zeros && (whole - i) % 3 == 0 ? "," : "");
        mgrt_put_bytes(sink, i < 0 ? "0" : digits + i, 1);
    }
    mgrt_put(sink, digits + whole);
    mgrt_put(sink, unit);
    put_repeated(sink, format.fill, padding - before - inside);
}
