/* Lays out a double's digits, with or without an exponent. */
#include "numeral.h"

enum { LOWEST_PLAIN_EXPONENT = -4 };

typedef struct {
    mgrt_decimal (*digits_of)(double value, mgrt_type type);
    int highest_plain_exponent;
    const char *after_whole_number;
} notation;

static void append(mgrt_numeral *numeral, const char *text) {
    while (*text) {
        numeral->text[numeral->length++] = *text++;
    }
}

/* Pads with leading zeros to `width` digits. */
static void append_whole(mgrt_numeral *numeral, uint64_t number, int width) {
    char digits[24] = {};
    int first = sizeof digits - 1;
    for (; number > 0 || width > 0; number /= 10, width--) {
        digits[--first] = (char)('0' + number % 10);
    }
    append(numeral, digits + first);
}

/* digits / 10^places */
static void append_fixed(mgrt_numeral *numeral, uint64_t digits, int places) {
    append_whole(numeral, digits, places + 1);
    if (places > 0) {
        char *point = numeral->text + numeral->length++ - places;
        memmove(point + 1, point, (size_t)places);
        *point = '.';
    }
}

static void append_decimal(mgrt_numeral *numeral, mgrt_decimal decimal, notation style) {
    while (decimal.digits > 0 && decimal.digits % 10 == 0) {
        decimal = (mgrt_decimal){decimal.digits / 10, decimal.exponent + 1};
    }
    int after_first = 0;
    for (uint64_t bound = 10; bound <= decimal.digits; bound *= 10) {
        after_first++;
    }
    int exponent = decimal.exponent + after_first;
    if (exponent < LOWEST_PLAIN_EXPONENT || exponent > style.highest_plain_exponent) {
        append_fixed(numeral, decimal.digits, after_first);
        append(numeral, exponent < 0 ? "e-" : "e+");
        append_whole(numeral, (uint64_t)__builtin_abs(exponent), 2);
    } else if (decimal.exponent < 0) {
        append_fixed(numeral, decimal.digits, -decimal.exponent);
    } else {
        append_whole(numeral, decimal.digits, 1);
        append_whole(numeral, 0, decimal.exponent);
        append(numeral, style.after_whole_number);
    }
}

static mgrt_numeral spell(double value, mgrt_type type, notation style) {
    mgrt_numeral numeral = {};
    if (__builtin_isnan(value)) {
        append(&numeral, "nan");
        return numeral;
    }
    append(&numeral, __builtin_signbit(value) ? "-" : "");
    if (__builtin_isinf(value)) {
        append(&numeral, "inf");
    } else {
        append_decimal(&numeral, value == 0 ? (mgrt_decimal){} : style.digits_of(__builtin_fabs(value), type), style);
    }
    return numeral;
}

mgrt_numeral mgrt_round_trip_numeral(double value, mgrt_type type) {
    return spell(value, type, (notation){mgrt_shortest_decimal, 15, ".0"});
}

mgrt_numeral mgrt_message_numeral(double value, mgrt_type type) {
    return spell(value, type, (notation){mgrt_shortest_decimal, 15, ""});
}

mgrt_numeral mgrt_six_digit_numeral(double value) {
    return spell(value, MGRT_F64, (notation){mgrt_six_digit_decimal, 5, ""});
}
