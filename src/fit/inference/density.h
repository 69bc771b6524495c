/* The density of the noise at its τ-quantile, on which a quantile fit's precision depends.
   The estimates are those of Koenker's *Quantile Regression* (2005), section 3.4. */
#ifndef FIT_INFERENCE_DENSITY_H
#define FIT_INFERENCE_DENSITY_H

#include "fit/core/least_squares.h"
#include "task/settings.h"

/* The size below which one of these residuals is zero but for rounding. */
double zero_tolerance(arena *mem, int n, const double *r);

/* The reciprocal of a density common to all rows. NaN if there are too few residuals. */
double sparsity(arena *mem, const design *d, double tau, const double *r);

/* Hall and Sheather's half-width, in τ, of the window over which to take a difference. */
double bandwidth(double tau, double count);

/* With fewer rows than this behind a coefficient, that window holds too few to show a density.
 */
double rows_for_density(double tau, double count);

/* A density for each row, from a window of half-width h; or NULL if the two fits that it needs
   are not proved in time. */
double *densities(arena *mem, const design *d, double tau, double h, const double *r,
                  const budget *time);

/* The same, from a wider window for rows that are too rare for the usual one. All are zero
   if ties leave either window empty in most rows. */
double *local_densities(arena *mem, const design *d, double tau, const double *r,
                        const budget *time);

#endif
