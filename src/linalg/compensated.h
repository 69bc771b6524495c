/* Sums with about twice the digits of a double, the same on every processor.

   A number is held as high + low. `high` is what plain arithmetic would give, and `low`
   collects the rounding errors, each of which can be found exactly. The range is that of a
   double. The compiler must neither fuse nor reorder these operations. */
#ifndef LINALG_COMPENSATED_H
#define LINALG_COMPENSATED_H

#include <math.h>

typedef struct {
    double high, low;
} compensated;

/* What a + b loses to rounding, by Knuth's TwoSum. */
static inline double sum_error(double a, double b)
{
    double sum = a + b, part = sum - a;
    return (a - (sum - part)) + (b - part);
}

/* What a b loses to rounding. Where fma is not one instruction, Dekker's method splits each
   factor into halves whose products are exact; that overflows for a factor above 1e300. */
static inline double product_error(double a, double b)
{
#ifdef FP_FAST_FMA
    return fma(a, b, -(a * b));
#else
    double a_wide = (0x1p27 + 1) * a, a_high = a_wide - (a_wide - a), a_low = a - a_high;
    double b_wide = (0x1p27 + 1) * b, b_high = b_wide - (b_wide - b), b_low = b - b_high;
    return a_high * b_high - a * b + a_high * b_low + a_low * b_high + a_low * b_low;
#endif
}

static inline void compensated_add(compensated *sum, double x)
{
    sum->low += sum_error(sum->high, x);
    sum->high += x;
}

static inline void compensated_add_product(compensated *sum, double a, double b)
{
    sum->low += product_error(a, b);
    compensated_add(sum, a * b);
}

/* sum += t x */
static inline void compensated_add_multiple(compensated *sum, double t, compensated x)
{
    sum->low += t * x.low;
    compensated_add_product(sum, t, x.high);
}

/* The nearest double. If anything overflowed, it is what plain arithmetic would give. */
static inline double compensated_value(compensated x)
{
    return isfinite(x.low) ? x.high + x.low : x.high;
}

/* The same number, with its nearest double as `high`. */
static inline compensated compensated_normalised(compensated x)
{
    if (!isfinite(x.low)) return (compensated){x.high, 0};
    return (compensated){x.high + x.low, sum_error(x.high, x.low)};
}

static inline compensated compensated_quotient(compensated x, double divisor)
{
    double high = compensated_value(x) / divisor;
    compensated_add_product(&x, -high, divisor);
    return compensated_normalised((compensated){high, compensated_value(x) / divisor});
}

#endif
