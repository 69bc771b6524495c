/* Chapter 12. The augmented Lagrangian method. In reading order:

       augmented_lagrangian.c   the outer iteration, and Newton's method inside it
       shared/line_search.c     the exact step along Newton's direction
       shared/newton.c          the linear system for that direction

   The problem is min cᵀx subject to Ax = b and ℓ ≤ x ≤ u. From a centre (x̄, ȳ), each iteration
   moves to the saddle point of

       cᵀx + yᵀ(b − Ax) + ‖x − x̄‖²/(2σ) − ‖y − ȳ‖²/(2ρ),      ℓ ≤ x ≤ u.

   For a given y, the best x is v = x̄ − σ(c − Aᵀy) clamped to the bounds. What is left is a
   concave, piecewise quadratic function of y alone, which Newton's method maximises. At the top
   y = ȳ + ρ(b − Ax): the multiplier update is a proximal step on the dual.

   Invariant: x is within its bounds. The equations hold only in the limit. */
#include "methods/methods.h"

#include <math.h>

#include "lp/standard_form.h"
#include "methods/shared/line_search.h"
#include "methods/shared/newton.h"
#include "methods/shared/workspace.h"

/* The first σ and ρ, for an x and a y of equal size, and the factor by which both then grow.
   Short steps make easy subproblems, and each is a good start for the next. */
static const double FIRST_SIGMA = 1, FIRST_RHO = 1e3, GROWTH = 3;

/* The classical method keeps ρ fixed, and has no term in x̄ at all. */
static const double TEXTBOOK_SIGMA = 1e9, TEXTBOOK_RHO = 1;

/* σρ is about the condition number of Newton's matrix. Past this, refinement cannot cope. */
static const double MOST_PRODUCT = 1e20;

static const double INEXACT = 0.1; /* the share of a move by which it may miss the saddle */
static const double GRADIENT_NOISE = 1e-14; /* the share of its terms that may be rounding */
static const double FORCING = 1e-3; /* the share of the gradient that a solve may leave */

/* A Newton step that crosses no bound is exact, so a few in a row leave only rounding. */
enum { MAX_ITERATIONS = 200, MAX_NEWTON_STEPS = 2000, MAX_SMOOTH_STEPS = 3 };

typedef struct {
    task *t;
    const problem *p;
    newton *system;
    double sigma, rho, growth;
    double *x, *y;
    double *x_bar, *y_bar;    /* the centre */
    double *x_move, *y_move;  /* from the centre to (x, y) */
    double *v;                /* x before it is clamped */
    double *gradient, *terms; /* m: b − Ax − (y − ȳ)/ρ, and the size of its terms */
    double *dy, *dv, *weight; /* Newton's direction, its effect on v, and its matrix */
    struct kink *kinks;
} lagrangian;

static double typical(int n, const double *x)
{
    return 1 + vector_norm(n, x) / sqrt(n + 1);
}

/* σ turns costs into moves of x, and ρ turns residuals into moves of y, so their units are
   reciprocal. The sizes of b and c stand in for those of x and y. */
static void choose_steps(lagrangian *s, const settings *asked)
{
    double ratio = typical(s->p->m, problem_rhs(s->p)) / typical(s->p->n, s->p->c);
    bool plain = asked->textbook;
    s->sigma = settings_choice(asked, "sigma", plain ? TEXTBOOK_SIGMA : FIRST_SIGMA * ratio);
    s->rho = settings_choice(asked, "rho", plain ? TEXTBOOK_RHO : FIRST_RHO / ratio);
    s->growth = settings_choice(asked, "growth", plain ? 1 : GROWTH);
}

static lagrangian start(task *t)
{
    const problem *p = task_convert(t, equality_form);
    lagrangian s = {t, p, newton_new(t->mem, p->A, NULL, (newton_options){0})};
    NEW_VECTORS(t->mem, p->n, &s.x, &s.x_bar, &s.x_move, &s.v, &s.dv, &s.weight);
    NEW_VECTORS(t->mem, p->m, &s.y, &s.y_bar, &s.y_move, &s.gradient, &s.terms, &s.dy);
    s.kinks = NEW(t->mem, struct kink, 2 * (size_t)p->n);
    for (int j = 0; j < p->n; j++)
        s.x[j] = clamp(0, p->lower[j], p->upper[j]);
    choose_steps(&s, t->settings);
    return s;
}

/* Makes the current pair the centre. Only here is c read. Afterwards v is updated and never
   recomputed, so σ magnifies the rounding in c − Aᵀy once, and not at every step. */
static void recentre(lagrangian *s)
{
    const problem *p = s->p;
    vector_copy(p->n, s->x, s->x_bar);
    vector_copy(p->m, s->y, s->y_bar);
    vector_fill(p->m, 0, s->y_move);
    for (int j = 0; j < p->n; j++)
        s->v[j] = s->x[j] - s->sigma * (p->c[j] - column_dot(matrix_column(p->A, j), s->y));
}

/* From v and the move in y: x, y and the gradient. */
static void evaluate(lagrangian *s)
{
    const problem *p = s->p;
    for (int j = 0; j < p->n; j++) {
        s->x[j] = clamp(s->v[j], p->lower[j], p->upper[j]);
        s->x_move[j] = s->x[j] - s->x_bar[j];
    }
    for (int i = 0; i < p->m; i++) {
        s->y[i] = s->y_bar[i] + s->y_move[i];
        s->gradient[i] = problem_rhs(p)[i] - s->y_move[i] / s->rho;
        s->terms[i] = fabs(s->gradient[i]);
    }
    matrix_add_times(p->A, -1, s->x, s->gradient);
    matrix_add_sizes(p->A, s->x, s->terms);
}

/* The length of the move, in the norm whose square is ‖Δx‖²/σ + ‖Δy‖²/ρ. */
static double move_length(const lagrangian *s)
{
    return hypot(vector_norm(s->p->n, s->x_move) / sqrt(s->sigma),
                 vector_norm(s->p->m, s->y_move) / sqrt(s->rho));
}

/* In that norm the saddle point is at most √ρ ‖gradient‖ away. What may be rounding in the
   gradient is not counted. */
static bool is_near_saddle(const lagrangian *s)
{
    double share = s->t->settings->textbook ? 0 : INEXACT, excess = 0;
    double ordinary = smaller(vector_largest(s->p->m, s->terms), 1);
    for (int i = 0; i < s->p->m; i++) {
        double g = larger(fabs(s->gradient[i]) - GRADIENT_NOISE * (s->terms[i] + ordinary), 0);
        excess += g * g;
    }
    return sqrt(s->rho * excess) <= share * move_length(s);
}

/* Solves (σ A_F A_Fᵀ + I/ρ) Δy = gradient, where F holds the columns that are not clamped. */
static bool newton_direction(lagrangian *s)
{
    const problem *p = s->p;
    for (int j = 0; j < p->n; j++)
        s->weight[j] = s->x[j] == s->v[j] ? s->sigma : 0;
    if (!newton_factor(s->system, s->weight, 1 / s->rho)) return false;
    double enough = FORCING * vector_norm(p->m, s->gradient);
    newton_solve(s->system, NULL, s->gradient, enough, s->dv, s->dy);
    vector_fill(p->n, 0, s->dv);
    matrix_add_transposed_times(p->A, s->sigma, s->dy, s->dv);
    return true;
}

/* The exact maximum along Δy. The curvature changes wherever an entry of v crosses a bound. */
static double step_length(lagrangian *s)
{
    const problem *p = s->p;
    line_search along = {.curvature = {vector_dot(p->m, s->dy, s->dy) / s->rho},
                         .kinks = s->kinks};
    for (int j = 0; j < p->n; j++)
        line_search_add(&along, 1 / s->sigma, s->v[j], s->dv[j], p->lower[j], p->upper[j]);
    /* The gradient gives the same slope, with less cancellation. */
    along.slope = (compensated){-vector_dot(p->m, s->gradient, s->dy)};
    return line_search_minimum(&along);
}

/* True if some entry of v has passed a bound. */
static bool advance(lagrangian *s, double step)
{
    const problem *p = s->p;
    bool crossed = false;
    vector_add(p->m, step, s->dy, s->y_move);
    for (int j = 0; j < p->n; j++) {
        double v = s->v[j] + step * s->dv[j];
        crossed |= (v < p->lower[j]) != (s->v[j] < p->lower[j]) ||
                   (v > p->upper[j]) != (s->v[j] > p->upper[j]);
        s->v[j] = v;
    }
    evaluate(s);
    return crossed;
}

/* Semismooth Newton. Returns the number of steps. */
static int find_saddle(lagrangian *s)
{
    int steps = 0, smooth = 0;
    evaluate(s);
    while (!is_near_saddle(s) && steps < MAX_NEWTON_STEPS && smooth < MAX_SMOOTH_STEPS) {
        if (!budget_take_inner(s->t->budget) || !newton_direction(s)) break;
        double step = step_length(s);
        if (!(step > 0 && isfinite(step))) break;
        smooth = advance(s, step) ? 0 : smooth + 1;
        steps++;
    }
    return steps;
}

/* Without an optimum the moves do not die away: those of y tend to a Farkas vector, and those
   of x to a ray. */
static bool is_settled(lagrangian *s)
{
    task *t = s->t;
    return task_offer(t, s->x, s->y) || task_offer_farkas(t, s->y_move) ||
           task_offer_ray(t, s->x_move);
}

static void lengthen_steps(lagrangian *s)
{
    if (s->sigma * s->rho > MOST_PRODUCT) return;
    s->sigma *= s->growth;
    s->rho *= s->growth;
}

static void report(lagrangian *s, int steps)
{
    task_report(s->t, s->x, s->y,
                DETAILS(A_NUMBER("sigma", s->sigma), A_NUMBER("rho", s->rho),
                        A_COUNT("newton_steps", steps), A_NUMBER("move", move_length(s))));
}

static void augmented_lagrangian(task *t)
{
    lagrangian s = start(t);
    bool limited = t->settings->max_iterations > 0; /* by the user, whose limit replaces ours */
    report(&s, 0);
    for (long k = 0; (limited || k < MAX_ITERATIONS) && budget_take(t->budget); k++) {
        recentre(&s);
        int steps = find_saddle(&s);
        report(&s, steps);
        if (is_settled(&s)) return;
        lengthen_steps(&s);
    }
}

static const option options[] = {
    {"rho", NULL, 0, 1e15}, {"sigma", NULL, 0, 1e15}, {"growth", NULL, 0.5, 1e3}, {0}};

const method augmented_lagrangian_method = {
    "augmented-lagrangian", "the proximal method of multipliers, which penalises Ax - b",
    augmented_lagrangian, false, options};
