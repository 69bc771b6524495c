/* Doubles as text. The result is printf's %g, which is too slow to call for every cell of a
   large table, so numbers of ordinary size are rounded here in integers. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for htole64 */
#include "base/number.h"

#include <endian.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

/* Between these, 17 digits need a power of five that fits in 128 bits beside a mantissa. */
static const double LEAST_ORDINARY = 1e-15, MOST_ORDINARY = 1e15;

enum {
    DIGITS = DBL_DECIMAL_DIG, /* 17 */
    LEAST_FIXED = -4,         /* %g writes any lower power of ten as an exponent */
};

/* ---- By the C library. */

/* Replaces the locale's decimal separator, which may be several bytes, by a point. */
static void use_point(char *text)
{
    char *separator = text + strspn(text, "-0123456789");
    if (*separator == '\0' || *separator == 'e') return;
    const char *fraction = separator + strcspn(separator, "0123456789");
    *separator = '.';
    memmove(separator + 1, fraction, strlen(fraction) + 1);
}

/* Any 15 digits survive a trip through a normal double, and %g drops trailing zeros; so if
   fewer than 15 will do, asking for 15 finds them. Seventeen always do. */
static char *ask_library(double x, char *text)
{
    char *end = text;
    double back = NAN;
    for (int digits = fabs(x) < DBL_MIN ? 1 : DBL_DIG; digits <= DIGITS && back != x;
         digits++) {
        snprintf(text, NUMBER_ROOM, "%.*g", digits, x);
        use_point(text);
        end = text + strlen(text);
        number_parse(text, end, &back);
    }
    return end;
}

/* ---- In integers. */

typedef struct {
    uint64_t whole; /* of 16 or 17 digits; 0 if the library must decide */
    int places;     /* the number is whole × 10^−places */
} decimal;

static __uint128_t power_of_five(int k)
{
    static const uint64_t small[] = {1, 5, 25, 125, 625, 3125, 15625, 78125};
    static const uint64_t eighth[] = {1, 390625, 152587890625, 59604644775390625};
    return (__uint128_t)small[k % 8] * eighth[k / 8];
}

/* Scale by the power of ten that puts neighbouring doubles between 1 and 10 apart. What reads
   back as `size` is then an interval with at most one multiple of ten in it. That is the
   shortest decimal if it is there, and otherwise the nearest whole number is. */
static decimal shortest(double size)
{
    uint64_t bits = 0, hidden = UINT64_C(1) << (DBL_MANT_DIG - 1);
    memcpy(&bits, &size, sizeof bits);
    uint64_t mantissa = hidden + bits % hidden;
    int halvings = 1075 - (int)(bits / hidden); /* size = mantissa / 2^halvings */
    int places = halvings * 30103 / 100000 + 1; /* log₁₀ 2 = 0.30103 */

    /* Three numerators over 2^shift. Below a power of two the doubles are twice as close. */
    int shift = halvings - places + 2;
    __uint128_t quarter = power_of_five(places), middle = 4 * quarter * mantissa;
    __uint128_t low = middle - (mantissa == hidden ? quarter : 2 * quarter);
    __uint128_t high = middle + 2 * quarter;

    /* Neither end is a whole number, so it does not matter which of them belong. */
    uint64_t below = (uint64_t)(low >> shift), tens = (uint64_t)(high >> shift) / 10 * 10;
    __uint128_t half = (__uint128_t)1 << (shift - 1), odd = middle >> shift & 1;
    uint64_t nearest = (uint64_t)((middle + half - 1 + odd) >> shift); /* ties go to even */
    uint64_t whole = tens > below ? tens : nearest;
    return (decimal){whole > below ? whole : 0, places};
}

/* Splits into fours, pairs and digits, each time in all parts of a 64-bit word at once. */
static void write_eight(uint64_t whole, char *text)
{
    uint64_t fours = whole / 10000 | whole % 10000 << 32;
    uint64_t hundreds = fours * 10486 >> 20 & 0x0000007F0000007F;
    uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = pairs * 103 >> 10 & 0x000F000F000F000F;
    uint64_t digits = (tens | (pairs - 10 * tens) << 8) + 0x3030303030303030;
    digits = htole64(digits);
    memcpy(text, &digits, sizeof digits);
}

static void write_seventeen(uint64_t whole, char *text)
{
    enum { EIGHT = 100000000 };
    text[0] = (char)('0' + whole / EIGHT / EIGHT);
    write_eight(whole / EIGHT % EIGHT, text + 1);
    write_eight(whole % EIGHT, text + 9);
}

static char *write_decimal(decimal d, char *text)
{
    bool sixteen = d.whole < UINT64_C(10000000000000000);
    int power = DIGITS - 1 - sixteen - d.places; /* of the first digit */
    uint64_t whole = sixteen ? 10 * d.whole : d.whole;

    char *end = NULL;
    if (power < 0 && power >= LEAST_FIXED) {
        memcpy(text, "0.000", sizeof "0.000");
        write_seventeen(whole, text + 1 - power);
        end = text + 1 - power + DIGITS;
    } else {
        write_seventeen(whole, text + 1);
        for (int k = 0; k == 0 || k <= power; k++) { /* the point moves right past these */
            text[k] = text[k + 1];
            text[k + 1] = '.';
        }
        end = text + 1 + DIGITS;
    }
    while (end[-1] == '0')
        end--;
    end -= end[-1] == '.';
    if (power >= LEAST_FIXED) return end;
    const char exponent[] = {'e', '-', (char)('0' - power / 10), (char)('0' - power % 10)};
    return (char *)memcpy(end, exponent, sizeof exponent) + sizeof exponent;
}

char *number_write(double x, char text[NUMBER_ROOM])
{
    double size = fabs(x);
    text[0] = '-';
    char *first = text + (signbit(x) != 0);
    if (size == 0) {
        *first = '0';
        return first + 1;
    }
    decimal d = size >= LEAST_ORDINARY && size < MOST_ORDINARY ? shortest(size) : (decimal){0};
    return d.whole ? write_decimal(d, first) : ask_library(x, text);
}

char *number_format(double x, char text[NUMBER_ROOM])
{
    *number_write(x, text) = '\0';
    return text;
}
