/* A penalised fit in progress, and what can be proved about it. */
#ifndef FIT_PENALTY_PENALISED_H
#define FIT_PENALTY_PENALISED_H

#include "fit/core/loss.h"
#include "fit/core/sample.h"
#include "lp/certificate.h"

/* lasso Σ|b_j| + ridge Σ b_j², over all but the intercept. */
typedef struct {
    double lasso, ridge;
} penalty;

typedef struct {
    sample s;
    int first;      /* the first penalised column: 1 after an intercept, or else 0 */
    double *length; /* p: ‖√w x_j‖ */
    loss l;
    penalty price;
    double spread;          /* the size of a typical residual at the top of the path */
    double wild;            /* the size of a residual beyond this must not drown the others */
    double *b;              /* p: the coefficients */
    double *r;              /* n: their residuals */
    double *r_noise;        /* n: the rounding in each */
    double *lambda;         /* n: the slopes of the loss, times the weights */
    double *pull;           /* p: Xᵀλ, the rate at which each coefficient lowers the loss */
    double noise;           /* the rounding in pull_j is about this times length_j */
    double force;           /* ‖λ/√w‖ */
    double loss, tame_loss; /* Σ w ρ(r); and the same, with the wild residuals cut down */
} shrunk;

shrunk shrunk_new(arena *mem, sample s, int first, loss l); /* with b = 0 */

/* Renews everything that follows from b and l. For a loss with corners λ does not, and is kept.
 */
void shrunk_refresh(shrunk *f);

double shrunk_penalty(const shrunk *f);
double shrunk_objective(const shrunk *f); /* the loss and the penalty */

double shrunk_spread(arena *mem, const shrunk *f); /* the median of the |r| that are not 0 */

/* Weak duality. `dual` is the cosine between λ and the intercept's column. The gap is relative
   to the objective with its wild residuals cut down. */
certificate shrunk_certificate(const shrunk *f);

bool shrunk_is_proved(const shrunk *f);

/* Whether an optimal f is the only optimum. */
bool shrunk_is_unique(arena *mem, const shrunk *f);

#endif
