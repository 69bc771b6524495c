/* What WebAssembly needs beside the reference BLAS and LAPACK: the routines that f2c cannot
   translate, since they are not Fortran 77. The signatures are those that f2c's callers expect.
 */
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

double dlamch_(const char *what, int length);
double dlamc3_(const double *a, const double *b);
int disnan_(const double *x);
double droundup_lwork__(const int *count); /* NOLINT: f2c chose the name */
int dlassq_(const int *n, const double *x, const int *step, double *scale, double *sum);
double dnrm2_(const int *n, const double *x, const int *step);
int dlartg_(const double *f, const double *g, double *c, double *s, double *r);
int xerbla_(const char *routine, const int *argument, int length);

double dlamch_(const char *what, int length)
{
    (void)length;
    switch (*what) {
    case 'E': return DBL_EPSILON / 2;
    case 'P': return DBL_EPSILON;
    case 'B': return FLT_RADIX;
    case 'O': return DBL_MAX;
    case 'S':
    case 'U': return DBL_MIN;
    default: abort();
    }
}

double dlamc3_(const double *a, const double *b)
{
    return *a + *b;
}

int disnan_(const double *x)
{
    return isnan(*x);
}

double droundup_lwork__(const int *count) /* NOLINT */
{
    return *count;
}

/* Adds the squares of x to scale² sum, without overflow or underflow. */
int dlassq_(const int *n, const double *x, const int *step, double *scale, double *sum)
{
    double largest = *sum > 0 ? *scale : 0;
    for (int k = 0, at = 0; k < *n; k++, at += *step)
        if (!(fabs(x[at]) <= largest)) largest = fabs(x[at]);
    if (largest == 0) return 0;
    if (*sum > 0) *sum *= (*scale / largest) * (*scale / largest);
    *scale = largest;
    for (int k = 0, at = 0; k < *n; k++, at += *step)
        *sum += (x[at] / largest) * (x[at] / largest);
    return 0;
}

double dnrm2_(const int *n, const double *x, const int *step)
{
    double scale = 0, sum = 0;
    for (int k = 0, at = 0; k < *n; k++, at += *step)
        sum += x[at] * x[at];
    if (isnan(sum) || (sum > DBL_MIN / DBL_EPSILON && sum <= DBL_MAX)) return sqrt(sum);
    sum = 0;
    dlassq_(n, x, step, &scale, &sum);
    return isinf(scale) ? scale : scale * sqrt(sum);
}

/* The plane rotation (c, s) that takes (f, g) to (r, 0), with c ≥ 0. */
int dlartg_(const double *f, const double *g, double *c, double *s, double *r)
{
    double length = copysign(hypot(*f, *g), *f);
    double cosine = length == 0 ? 1 : *f / length, sine = length == 0 ? 0 : *g / length;
    *c = cosine;
    *s = sine;
    *r = length;
    return 0;
}

/* As in OpenBLAS, the routine that complains then returns with an error. */
int xerbla_(const char *routine, const int *argument, int length)
{
    fprintf(stderr, "argument %d of %.*s is wrong\n", *argument, length, routine);
    return 0;
}
