/* The decimal digits of a double, in exact integer arithmetic. */
#include "numeral.h"

enum { LIMB_BITS = 32 };
/* 5^13 is the highest power of 5 in a limb. The longest number, 2^55 * 5^333, has 829 bits. */
enum { FIVES_PER_LIMB = 13, MAX_LIMBS = 28 };

/* mantissa * 2^exponent */
typedef struct {
    uint64_t mantissa;
    int exponent;
} binary;

/* A whole number, lowest limb first. */
typedef struct {
    uint32_t limbs[MAX_LIMBS];
    int count;
    bool lost_remainder;
} natural;

/* A number rounded down. */
typedef struct {
    uint64_t whole;
    bool exact;
} floored;

static void multiply(natural *number, uint32_t factor) {
    uint64_t carry = 0;
    for (int i = 0; i < number->count; i++) {
        carry += (uint64_t)number->limbs[i] * factor;
        number->limbs[i] = (uint32_t)carry;
        carry >>= LIMB_BITS;
    }
    if (carry) {
        number->limbs[number->count++] = (uint32_t)carry;
    }
}

static void divide(natural *number, uint32_t divisor) {
    uint64_t rest = 0;
    for (int i = number->count - 1; i >= 0; i--) {
        rest = rest << LIMB_BITS | number->limbs[i];
        number->limbs[i] = (uint32_t)(rest / divisor);
        rest %= divisor;
    }
    number->lost_remainder |= rest != 0;
    if (number->count > 2 && number->limbs[number->count - 1] == 0) {
        number->count--;
    }
}

static uint32_t limb_of_fives(int wanted) {
    static const uint32_t powers[FIVES_PER_LIMB + 1] = {
        1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125, 9765625, 48828125, 244140625, 1220703125};
    return powers[wanted < FIVES_PER_LIMB ? wanted : FIVES_PER_LIMB];
}

static floored shift_down(const natural *number, int bits) {
    int first = bits / LIMB_BITS;
    unsigned __int128 window = 0;
    for (int i = number->count - 1; i >= first; i--) {
        window = window << LIMB_BITS | number->limbs[i];
    }
    bool exact = !number->lost_remainder && (window & ((1u << bits % LIMB_BITS) - 1)) == 0;
    for (int i = 0; i < first; i++) {
        exact &= number->limbs[i] == 0;
    }
    return (floored){(uint64_t)(window >> bits % LIMB_BITS), exact};
}

/* value * 10^tens, which must be at least 1 and fit 64 bits. */
static floored scale(binary value, int tens) {
    natural number = {.limbs = {(uint32_t)value.mantissa, (uint32_t)(value.mantissa >> LIMB_BITS)}, .count = 2};
    int twos = value.exponent + tens;
    for (int left = twos; left > 0; left -= LIMB_BITS - 1) {
        multiply(&number, 1u << (left < LIMB_BITS ? left : LIMB_BITS - 1));
    }
    for (int left = tens; left > 0; left -= FIVES_PER_LIMB) {
        multiply(&number, limb_of_fives(left));
    }
    for (int left = -tens; left > 0; left -= FIVES_PER_LIMB) {
        divide(&number, limb_of_fives(left));
    }
    return shift_down(&number, twos < 0 ? -twos : 0);
}

typedef struct {
    int fraction_bits, lowest_exponent;
} layout;

static layout layout_of(mgrt_type type) {
    return type == MGRT_F32 ? (layout){23, -149} : (layout){52, -1074};
}

static binary split(double value, mgrt_type type) {
    layout format = layout_of(type);
    uint64_t bits = type == MGRT_F32 ? __builtin_bit_cast(uint32_t, (float)value) : __builtin_bit_cast(uint64_t, value);
    uint64_t hidden_bit = (uint64_t)1 << format.fraction_bits;
    int biased = (int)(bits >> format.fraction_bits);
    return biased == 0 ? (binary){bits, format.lowest_exponent}
                       : (binary){bits % hidden_bit + hidden_bit, format.lowest_exponent + biased - 1};
}

/* floor(log10(2^exponent)); 78913 / 2^18 is near enough to log10(2) for every exponent of a double. */
static int decimal_exponent(int exponent) {
    return exponent * 78913 >> 18;
}

/* The nearest count of an even `unit`; a tie goes to the even count. */
static uint64_t round_to(floored value, uint64_t unit) {
    uint64_t count = value.whole / unit, rest = value.whole % unit;
    return count + (rest > unit / 2 || (rest == unit / 2 && (!value.exact || count % 2 == 1)));
}

mgrt_decimal mgrt_shortest_decimal(double value, mgrt_type type) {
    layout format = layout_of(type);
    binary exact = split(value, type);
    /* At this scale neighbouring values are 100 to 1000 apart. */
    int tens = 2 - decimal_exponent(exact.exponent);

    /* What lies between the midpoints to both neighbours reads back as `value`, and so do the midpoints
     * themselves if its mantissa is even. Below a power of two the neighbour is only half as far. */
    bool even = exact.mantissa % 2 == 0;
    bool power_of_two = exact.mantissa == (uint64_t)1 << format.fraction_bits && exact.exponent > format.lowest_exponent;
    floored below = scale((binary){4 * exact.mantissa - (power_of_two ? 1 : 2), exact.exponent - 2}, tens);
    floored above = scale((binary){4 * exact.mantissa + 2, exact.exponent - 2}, tens);
    uint64_t lowest = below.whole + !(below.exact && even);
    uint64_t highest = above.whole - (above.exact && !even);

    uint64_t unit = 1;
    int exponent = -tens;
    while ((lowest + 9) / 10 <= highest / 10) {
        lowest = (lowest + 9) / 10;
        highest /= 10;
        unit *= 10;
        exponent++;
    }
    uint64_t nearest = round_to(scale(exact, tens), unit);
    return (mgrt_decimal){nearest < lowest ? lowest : nearest > highest ? highest : nearest, exponent};
}

mgrt_decimal mgrt_six_digit_decimal(double value, mgrt_type type) {
    binary exact = split(value, type);
    int top_bit = 63 - __builtin_clzll(exact.mantissa);
    int tens = 6 - decimal_exponent(exact.exponent + top_bit);
    floored scaled = scale(exact, tens);
    bool seven_digits = scaled.whole < 10'000'000;
    return (mgrt_decimal){round_to(scaled, seven_digits ? 10 : 100), (seven_digits ? 1 : 2) - tens};
}
