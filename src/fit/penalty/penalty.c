/* Chapter 17. Overfitting, and penalties against it.

   A series of fits, each of which starts from the last. A fit is solved on whatever smaller
   problem has the same answer, by the quickest method that suits its loss, and is then proved
   on all the data. */
#include "fit/penalty/penalty.h"

#include <math.h>

#include "fit/core/residuals.h"
#include "fit/core/standardise.h"
#include "fit/huber/scale_search.h"
#include "fit/penalty/active_set.h"
#include "fit/penalty/null_fit.h"
#include "fit/penalty/penalised_program.h"
#include "fit/penalty/penalised_screening.h"

enum { MAX_ROUNDS = 200, MAX_CORRECTIONS = 4 };

struct shrinker {
    arena *mem;
    sample data; /* the user's */
    standardised z;
    bool faithful; /* z has the user's columns, so its pulls are theirs */
    shrunk whole;  /* the fit, on all the data; proofs are made here */
    bool scaled;   /* Huber's scale is estimated */
    flat_fit flat;

    shrunk *small;     /* where the solving is done: `whole`, or a smaller equivalent */
    matrix *rotation;  /* from its coefficients to the whole's, if they differ */
    active_set *guess; /* for a loss without corners */
    standing *basis;   /* of the last linear program */
    effort work;
};

/* Squares let the rows shrink to a triangle, and ridge alone lets the columns. */
static void reduce(shrinker *k, penalty price)
{
    const shrunk *f = &k->whole;
    bool tall = f->l.kind == L2 && f->s.n > 2 * f->s.p;
    bool wide = price.lasso == 0 && f->s.p > f->s.n + 1;
    if (k->small && wide == (k->rotation != NULL)) return;
    k->small = &k->whole;
    k->rotation = NULL;
    if (tall || wide) {
        sample s = tall ? fewer_rows(k->mem, &f->s)
                        : fewer_columns(k->mem, &f->s, f->first, &k->rotation);
        k->small = NEW(k->mem, shrunk, 1);
        *k->small = shrunk_new(k->mem, s, f->first, f->l);
        k->small->spread = f->spread;
        vector_copy(wide ? f->first : f->s.p, f->b, k->small->b);
    }
    if (!k->work.how && !has_corners(f->l)) k->guess = active_set_new(k->mem, k->small);
}

/* Carries the small problem's answer to the whole. */
static void enlarge(shrinker *k)
{
    shrunk *f = &k->whole;
    const shrunk *small = k->small;
    if (small == f) return;
    vector_copy(k->rotation ? f->first : f->s.p, small->b, f->b);
    if (k->rotation) {
        vector_fill(f->s.p - f->first, 0, f->b + f->first);
        matrix_add_times(k->rotation, 1, small->b + f->first, f->b + f->first);
        vector_copy(f->s.n, small->lambda, f->lambda);
    }
    shrunk_refresh(f);
}

/* Solves again from where we are, with and without the cap. If that yields neither a proof nor
   a lower objective, it is undone. */
static void correct(shrinker *k, shrunk *f)
{
    arena *scratch = arena_child(k->mem);
    const double *b = vector_clone(scratch, f->s.p, f->b);
    const double *lambda = vector_clone(scratch, f->s.n, f->lambda);
    double objective = shrunk_objective(f);
    for (int pass = 0; pass < MAX_CORRECTIONS && !shrunk_is_proved(f); pass++)
        shrunk_by_program(k->mem, f, &k->work, pass % 2 ? f->wild : INFINITY, &k->basis);
    if (!shrunk_is_proved(f) && !(shrunk_objective(f) < objective)) {
        vector_copy(f->s.p, b, f->b);
        vector_copy(f->s.n, lambda, f->lambda);
        shrunk_refresh(f);
    }
    arena_free(scratch);
}

static void minimise(shrinker *k)
{
    k->small->l = k->whole.l;
    k->small->price = k->whole.price;
    shrunk_refresh(k->small);
    if (k->guess)
        active_set_minimise(k->guess, &k->work.settings.watch, &k->work.budget);
    else if (shrunk_screening_pays(k->small, &k->work))
        shrunk_by_screening(k->mem, k->small, &k->work);
    else
        shrunk_by_program(k->mem, k->small, &k->work, k->whole.wild, &k->basis);
    enlarge(k);
    if (!shrunk_is_proved(&k->whole)) correct(k, &k->whole);
}

/* Finds the s at which the penalised fit with M = ks has median |r| / 0.6745 = s. False if it
   does not settle. */
static bool minimise_with_scale(shrinker *k)
{
    shrunk *f = &k->whole;
    scale_search search = scale_search_from(f->l.M / HUBER_K);
    for (int round = 0; round < MAX_ROUNDS && !k->work.budget.spent; round++) {
        f->l.M = HUBER_K * search.s;
        minimise(k);
        if (scale_search_step(&search, residual_scale(k->mem, &f->s, f->r), true)) return true;
    }
    return false;
}

shrinker *shrinker_new(arena *mem, const sample *data, loss l, bool rescale, const method *how,
                       const settings *s)
{
    if (l.kind == LINF) fail(mem, "linf takes no penalty; choose l2, l1, quantile or huber");
    shrinker *k = NEW(mem, shrinker, 1);
    *k = (shrinker){mem, *data, .work = {how, *s, budget_of(s)}};
    k->z = standardised_of(mem, data, rescale);
    k->faithful = standardised_matches(&k->z, data);
    k->whole = shrunk_new(mem, k->z.s, k->z.intercept, l);
    k->scaled = l.kind == HUBER && l.M == 0;
    k->flat = flat_of(mem, &k->whole);
    return k;
}

penalty shrinker_heaviest(const shrinker *k)
{
    return k->flat.heaviest;
}

void shrinker_judge(const shrinker *k, penalised_fit *r)
{
    shrunk f = k->whole;
    f.b = r->b;
    for (int j = f.first; j < f.s.p; j++)
        f.b[j] = r->coefficients[j] * k->z.scale[j];
    r->charge = shrunk_penalty(&f);
    r->objective = shrunk_objective(&f);
    r->proof = shrunk_certificate(&f);
    r->proof.primal = residual_error(k->mem, &k->data, r->coefficients, f.r);
    if (!k->faithful) r->proof.dual = INFINITY;
}

penalised_fit shrinker_fit(shrinker *k, penalty price)
{
    shrunk *f = &k->whole;
    if (k->work.how && !k->work.how->quadratic && (price.ridge > 0 || !has_corners(f->l)))
        fail(k->mem, "%s solves linear programs, so it fits only l1 and quantile with a lasso",
             k->work.how->name);
    long before = k->work.budget.iterations;
    bool settled = true;
    f->price = price;
    if (price.lasso >= k->flat.heaviest.lasso) {
        k->work.used = "inspection";
        flat_restore(&k->flat, f);
    } else {
        k->work.used = "active-set";
        reduce(k, price);
        if (k->scaled)
            settled = minimise_with_scale(k);
        else
            minimise(k);
    }
    if (!isfinite(shrunk_objective(f)))
        fail(k->mem, "the %s loss of these data overflows; change their units",
             loss_names[f->l.kind]);

    penalised_fit r = {UNDECIDED, k->work.used, k->work.budget.iterations - before, .l = f->l,
                       .price = price};
    r.coefficients = standardised_coefficients(k->mem, &k->z, f->b);
    r.b = vector_clone(k->mem, f->s.p, f->b);
    shrinker_judge(k, &r);
    if (settled) r.status = certificate_verdict(r.proof, OPTIMAL);
    if (r.status == UNDECIDED && k->work.budget.spent) r.status = LIMIT;
    r.scale = k->scaled ? f->l.M / HUBER_K : NAN;
    r.f = f;
    return r;
}
