/* One function of x, as a user gives it: values, and perhaps derivatives. Finite differences
   stand in for the derivatives that are missing. They never call it outside its box. */
#ifndef SMOOTH_FUNCTION_H
#define SMOOTH_FUNCTION_H

#include "linalg/matrix.h"
#include "linalg/vector.h"

typedef struct {
    int n;
    const double *lower, *upper;
    const double *unit; /* below this size, changes in x_j count absolutely */
} box;

/* The scale of x_j: its size plus its unit, or the width of the box if that is less. */
double box_size(const box *b, const double *x, int j);

/* The first few entries of x, for a message. */
const char *point_text(arena *mem, int n, const double *x);

typedef struct {
    const char *name; /* for messages */
    const box *within;
    void *context;
    double (*value)(void *context, const double *x); /* not finite outside its domain */
    void (*gradient)(void *context, const double *x, double *g); /* or NULL */
    void (*hessian)(void *context, const double *x, matrix *H);  /* or NULL; fills a dense H */
} function;

typedef struct {
    double value; /* NaN if there is no room to difference */
    double error; /* an estimate, not a bound */
    bool central; /* it settled, and was taken from both sides of x */
} difference;

/* By differences, the derivative in x_j of f itself (entry NONE) or of an entry of its supplied
   gradient. */
difference function_slope(arena *mem, const function *f, int entry, const double *x, int j);

/* The gradient, and the error in each entry if it had to be estimated. */
void function_gradient(arena *mem, const function *f, const double *x, double *g,
                       double *error);

/* The Hessian, into a dense H. Estimating it from values relies on convexity, by which a zero
   on the diagonal makes a row of zeros. */
void function_hessian(arena *mem, const function *f, const double *x, matrix *H);

/* The Hessian by differences, even if one is supplied, and with no appeal to convexity. */
void function_estimate_hessian(arena *mem, const function *f, const double *x, matrix *H);

#endif
