/* A face of the feasible set: some variables are held at a bound, and the rest are loose.

   A method that approaches an optimum without reaching it can still tell which face it is
   approaching. Projecting onto that face, one least-squares problem for x and one for y, turns
   six correct digits into all of them. Nothing here searches: a wrong face gives a wrong
   answer, and the judge rejects it. */
#ifndef METHODS_SHARED_FACE_H
#define METHODS_SHARED_FACE_H

#include "task/task.h"

/* The held rows and loose columns of A form a block, kept as U diag(sigma) Vᵀ. Its rows may be
   dependent. */
typedef struct {
    const problem *p;
    const standing *side; /* n + m: AT_LOWER or AT_UPPER if held, BASIC if loose */
    int rows, columns, rank;
    int *row, *column; /* the block's places in A */
    matrix *U, *V;     /* V is square: its columns from `rank` on span the block's null space */
    double *sigma;
    double *work, *part, *weight;
} face;

/* Borrows p and side. */
face *face_new(arena *mem, const problem *p, const standing *side);

/* The face that holds only what is always held: the equations and the fixed columns. */
face *face_of_equations(arena *mem, const problem *p);

/* Orthonormal columns, n long, that span the directions along the face. */
matrix *face_directions(arena *mem, const face *f);

/* Moves x to the nearest point of the face's affine hull, or to the nearest direction in it. */
void face_project_point(face *f, double *x);
void face_project_ray(face *f, double *x);

/* Changes the held rows' y by the least that makes c − Aᵀy zero in the loose columns, or as
   near to zero as it can be. For a Farkas vector, c is NULL. */
void face_project_duals(face *f, const double *c, double *y);

/* Projects x and y, and offers them to the task, whose problem is the face's. True if the pair
   is optimal to within rounding, so that the face was the right one. */
bool face_offer_optimum(task *t, face *f, double *x, double *y);

/* Offers the Farkas vector that the face's equations give if they contradict one another. True
   if it is a proof. */
bool face_offer_contradiction(task *t, face *f);

#endif
