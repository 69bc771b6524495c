/* A program with its equations eliminated. Every solution of the equations is x = x0 + Z z for
   one z, and in z the program is

       minimise cᵀz   subject to   g_iᵀz ≤ h_i,

   with one inequality for each bound that remains. Z has orthonormal columns and the objective
   and each row were divided by their lengths, so values and violations are distances in x. */
#ifndef METHODS_ELLIPSOID_POLYHEDRON_H
#define METHODS_ELLIPSOID_POLYHEDRON_H

#include "methods/shared/face.h"

typedef struct {
    int q, count; /* dimensions and inequalities */
    double *x0;   /* the shortest solution of the equations */
    matrix *Z;    /* n × q; the identity if there are no equations */
    matrix *G;    /* q × count: column i is g_i */
    double *h, *c;

    /* Where these came from. */
    face *equations;
    double cost_length;
    struct origin {
        int k;         /* the variable that is bounded */
        double factor; /* g_iᵀz is this times that variable, plus a constant */
    } * origin;
} polyhedron;

/* Borrows the face of the equations. */
polyhedron *polyhedron_new(arena *mem, face *equations);

void polyhedron_point(const polyhedron *P, const double *z, double *x);

/* Offers z as an optimum at which the marked inequalities are tight. Their multipliers come
   from non-negative least squares. True if it is proved. */
bool polyhedron_offer_optimum(task *t, const polyhedron *P, const bool *tight, const double *z);

/* Offers the direction nearest to z that runs parallel to the marked inequalities. True if it
   is an improving ray. */
bool polyhedron_offer_ray(task *t, const polyhedron *P, const bool *tight, const double *z);

/* Offers a proof that the marked inequalities cannot all hold. True if it is one. */
bool polyhedron_offer_conflict(task *t, const polyhedron *P, const bool *tight);

#endif
