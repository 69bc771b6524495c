/* Errors in variables: the hyperplane that needs the least change to the data, in squares. */
#ifndef FIT_CORE_TOTAL_LEAST_SQUARES_H
#define FIT_CORE_TOTAL_LEAST_SQUARES_H

#include "fit/core/sample.h"
#include "lp/certificate.h"

typedef struct {
    double *coefficients; /* p */
    double least;         /* the smallest singular value: no objective is below its square */
    double objective;     /* Σ w_k r_k² / (error_y² + Σ error_j² β_j²) */
    status status;        /* OPTIMAL or UNDECIDED */
} total_fit;

/* error[j] ≥ 0 is the standard deviation of the errors in column j, and error[p] that of y. An
   intercept is exact whatever its entry. `names` label the columns in messages. Fails if the
   best hyperplane is vertical or is not unique. */
total_fit total_least_squares(arena *mem, const sample *s, const double *error,
                              const char *const *names);

/* Sets the objective of f's coefficients on the user's data, and by that the status. */
void total_judge(arena *mem, const sample *s, const double *error, total_fit *f);

#endif
