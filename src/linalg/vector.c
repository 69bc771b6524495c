#include "linalg/vector.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

#include "base/simd.h"
#include "linalg/compensated.h"

/* A smaller sum of squares may have lost terms to underflow. */
static const double TINY_SQUARES = 1e-250;

double *vector_new(arena *mem, int n)
{
    return NEW(mem, double, n);
}

double *vector_filled(arena *mem, int n, double value)
{
    double *x = ROOM(mem, double, n);
    vector_fill(n, value, x);
    return x;
}

double *vector_clone(arena *mem, int n, const double *x)
{
    double *y = ROOM(mem, double, n);
    vector_copy(n, x, y);
    return y;
}

double *vector_pick(arena *mem, int count, const int *places, const double *x)
{
    double *y = ROOM(mem, double, count);
    for (int l = 0; l < count; l++)
        y[l] = x[places[l]];
    return y;
}

void vector_fill(int n, double value, double *x)
{
    if (value == 0 && !signbit(value) && n > 0) {
        memset(x, 0, (size_t)n * sizeof *x);
        return;
    }
#pragma omp simd
    for (int i = 0; i < n; i++)
        x[i] = value;
}

void vector_copy(int n, const double *x, double *y)
{
    if (n > 0) memmove(y, x, (size_t)n * sizeof *x);
}

void vector_scale(int n, double a, double *x)
{
#pragma omp simd
    for (int i = 0; i < n; i++)
        x[i] *= a;
}

void vector_add(int n, double a, const double *x, double *y)
{
    cblas_daxpy(n, a, x, 1, y, 1);
}

double vector_dot(int n, const double *x, const double *y)
{
    return cblas_ddot(n, x, 1, y, 1);
}

double vector_norm(int n, const double *x)
{
    double squares = vector_dot(n, x, x);
    return squares > TINY_SQUARES && isfinite(squares) ? sqrt(squares) : cblas_dnrm2(n, x, 1);
}

VECTORISED static void entrywise_product(int n, const double *a, const double *x, double *y)
{
#pragma omp simd
    for (int i = 0; i < n; i++)
        y[i] = a[i] * x[i];
}

void vector_multiply(int n, const double *a, const double *x, double *y)
{
    entrywise_product(n, a, x, y);
}

VECTORISED static double largest_size(int n, const double *x)
{
    double largest = 0, nans = 0;
#pragma omp simd reduction(max : largest) reduction(+ : nans)
    for (int i = 0; i < n; i++) {
        largest = larger(fabs(x[i]), largest);
        nans += x[i] != x[i] ? 1 : 0;
    }
    return nans > 0 ? NAN : largest;
}

double vector_largest(int n, const double *x)
{
    return largest_size(n, x);
}

VECTORISED static double plain_sum(int n, const double *x)
{
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < n; i++)
        sum += x[i];
    return sum;
}

/* Short runs are summed on their own, so that rounding does not grow with n. */
double vector_sum(int n, const double *x)
{
    enum { RUN = 256 };
    compensated sum = {0};
    for (int i = 0; i < n; i += RUN)
        compensated_add(&sum, plain_sum(n - i < RUN ? n - i : RUN, x + i));
    return compensated_value(sum);
}

VECTORISED static double plain_squares(int n, const double *w, const double *x)
{
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < n; i++)
        sum += w[i] * x[i] * x[i];
    return sum;
}

double vector_weighted_norm(int n, const double *w, const double *x)
{
    enum { RUN = 1024 };
    compensated squares = {0};
    for (int i = 0; i < n; i += RUN)
        compensated_add(&squares, plain_squares(n - i < RUN ? n - i : RUN, w + i, x + i));
    if (squares.high > TINY_SQUARES && isfinite(squares.high))
        return sqrt(compensated_value(squares));

    double unit = vector_largest(n, x);
    if (unit == 0 || !isfinite(unit)) return unit;
    squares = (compensated){0};
    for (int i = 0; i < n; i++)
        compensated_add(&squares, w[i] * (x[i] / unit) * (x[i] / unit));
    return unit * sqrt(compensated_value(squares));
}
