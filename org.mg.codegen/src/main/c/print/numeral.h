/* Doubles as text. The C library's conversions follow the host's locale, and none gives the shortest digits. */
#pragma once

#include "mgrt.h"

/* digits * 10^exponent */
typedef struct {
    uint64_t digits;
    int exponent;
} mgrt_decimal;

/* decimal.c, for positive finite values. Among the shortest decimals that read back as `value`, the nearest. */
mgrt_decimal mgrt_shortest_decimal(double value, mgrt_type type);
mgrt_decimal mgrt_six_digit_decimal(double value, mgrt_type type);

typedef struct {
    int length;
    char text[28];
} mgrt_numeral;

/* numeral.c. As Python's repr: `2.0`, `0.1`, `1e+20`. Both spell the special values `nan`, `inf` and `-inf`. */
mgrt_numeral mgrt_round_trip_numeral(double value, mgrt_type type);
/* The same digits, with no `.0`. */
mgrt_numeral mgrt_message_numeral(double value, mgrt_type type);
/* As C's %g: `2`, `0.333333`, `1e+06`. */
mgrt_numeral mgrt_six_digit_numeral(double value);
