/* Tests of a function's shape. Each looks at a few chords from x, so it can refute a promise
   but never prove one. The function must be finite at x. */
#ifndef SMOOTH_CHORDS_H
#define SMOOTH_CHORDS_H

#include "smooth/function.h"

/* Fails if f is not affine. */
void require_affine(arena *mem, const function *f, const double *x);

/* A sentence that names a chord below the graph of f, or NULL if none is found. A long chord
   counts only if it ends where the `count` functions in `limits` are at most zero. */
const char *find_chord_below(arena *mem, const function *f, const double *x, int count,
                             const function *limits);

/* Scales a symmetric H in place so that its diagonal is ±1 or 0, and returns the factors. */
double *hessian_equilibrate(arena *mem, matrix *H);

/* Whether H + shift I is positive definite. */
bool hessian_is_definite(arena *mem, const matrix *H, double shift);

#endif
