/* A decimal is an integer times a power of ten. Three ways lead from there to the nearest
   double, and each number takes the cheapest that is exact for it. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for le64toh */
#include "base/number.h"

#include <endian.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WORD_DIGITS = 19,      /* fit in 64 bits */
    EXACT_POWER = 22,      /* 10^22 is a double, and 10^23 is not */
    DECIDING_DIGITS = 770, /* no midpoint of two doubles has as many */
};

static const int64_t HUGE_EXPONENT = INT64_C(1) << 40; /* beyond what any digits can offset */

static const double POWER[EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                              1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                              1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Appends digits to *whole, which wraps round if there are too many. */
static const char *read_digits(const char *at, const char *end, uint64_t *whole)
{
    uint64_t sum = *whole;
    for (; at < end && is_digit(*at); at++)
        sum = 10 * sum + (uint64_t)(*at - '0');
    *whole = sum;
    return at;
}

/* The same, for where many digits are usual. Eight are checked in one 64-bit word, and joined
   there into pairs, fours and one number. */
static const char *read_many_digits(const char *at, const char *end, uint64_t *whole)
{
    for (uint64_t word = 0; end - at >= 8; at += 8) {
        memcpy(&word, at, sizeof word);
        word = le64toh(word) ^ 0x3030303030303030;
        if ((word | (word + 0x7676767676767676)) & 0x8080808080808080) break; /* a byte > 9 */
        word = (10 * word + (word >> 8)) & 0x00FF00FF00FF00FF;
        word = (100 * word + (word >> 16)) & 0x0000FFFF0000FFFF;
        *whole = 100000000 * *whole + ((10000 * word + (word >> 32)) & 0xFFFFFFFF);
    }
    return read_digits(at, end, whole);
}

/* Reads what follows the letter at `letter`, which is returned if that is no exponent. */
static const char *read_exponent(const char *letter, const char *end, int64_t *exponent)
{
    const char *at = letter + 1;
    bool negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    if (at == end || !is_digit(*at)) return letter;
    int64_t size = 0;
    for (; at < end && is_digit(*at); at++)
        if (size < HUGE_EXPONENT) size = 10 * size + (*at - '0');
    *exponent += negative ? -size : size;
    return at;
}

/* For an exponent of a normal double. It is much quicker than ldexp. */
static double power_of_two(int exponent)
{
    uint64_t bits = (uint64_t)(exponent + DBL_MAX_EXP - 1) << (DBL_MANT_DIG - 1);
    double power = 0;
    memcpy(&power, &bits, sizeof power);
    return power;
}

/* whole / 10^k for whole > 0, by long division. The quotient has at least 63 bits, and its last
   records any remainder, so that rounding it to 53 rounds the true quotient. */
static double divide(uint64_t whole, int k)
{
    uint64_t five = (uint64_t)(POWER[k] / (double)(1 << k)); /* 5^k */
    int up = __builtin_clzll(whole), down = __builtin_clzll(five);
    __uint128_t top = (__uint128_t)(whole << up) << 63;
    uint64_t bottom = five << down, quotient = (uint64_t)(top / bottom);
    quotient |= (__uint128_t)quotient * bottom != top;
    return (double)quotient * power_of_two(down - up - 63 - k);
}

/* The C library gets the digits without their point, which it would read by the locale. */
static double ask_library(const char *at, const char *end, int64_t exponent)
{
    char text[DECIDING_DIGITS + NUMBER_ROOM] = "0";
    int count = 1;
    for (; at < end; at++) {
        if (*at == '.' || (*at == '0' && count == 1)) continue;
        if (count <= DECIDING_DIGITS) {
            text[count++] = *at;
        } else {
            exponent++;
            if (*at != '0') text[count - 1] = '1'; /* the tail is not zero */
        }
    }
    snprintf(text + count, sizeof text - (size_t)count, "e%lld", (long long)exponent);
    return strtod(text, NULL);
}

/* The value of `count` digits, which lie between `first` and `end`, times 10^exponent. */
static double nearest(const char *first, const char *end, int64_t count, uint64_t whole,
                      int64_t exponent)
{
    for (const char *at = first; count > WORD_DIGITS && (*at == '0' || *at == '.'); at++)
        count -= *at == '0';
    if (count <= WORD_DIGITS && llabs(exponent) <= EXACT_POWER) {
        /* Both operands are exact, so the one operation rounds once (Clinger, 1990). */
        if (whole <= UINT64_C(1) << DBL_MANT_DIG)
            return exponent < 0 ? (double)whole / POWER[-exponent]
                                : (double)whole * POWER[exponent];
        if (exponent <= 0) return divide(whole, (int)-exponent);
    }
    return ask_library(first, end, exponent);
}

static const char *parse(const char *at, const char *end, bool fortran, double *value)
{
    bool negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');

    const char *first = at;
    uint64_t whole = 0;
    at = read_digits(at, end, &whole);
    int64_t count = at - first, exponent = 0;
    if (at < end && *at == '.') {
        const char *fraction = at + 1;
        at = read_many_digits(fraction, end, &whole);
        count += at - fraction;
        exponent = fraction - at;
    }
    if (count == 0) return NULL;

    const char *after = at;
    if (at < end && (*at == 'e' || *at == 'E' || (fortran && (*at == 'd' || *at == 'D'))))
        after = read_exponent(at, end, &exponent);
    double size = nearest(first, at, count, whole, exponent);
    *value = negative ? -size : size;
    return after;
}

const char *number_parse(const char *first, const char *end, double *value)
{
    return parse(first, end, false, value);
}

const char *number_parse_fortran(const char *first, const char *end, double *value)
{
    return parse(first, end, true, value);
}
