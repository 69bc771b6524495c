/* A model as a program: each atom gives way to new columns and rows that describe its
   epigraph. */
#ifndef MODEL_EPIGRAPH_H
#define MODEL_EPIGRAPH_H

#include "lp/problem.h"
#include "model/tape.h"

/* lower ≤ node ≤ upper */
typedef struct {
    int node;
    double lower, upper;
} model_row;

typedef struct {
    const tape *tape;
    int objective;
    bool maximize;
    int rows;
    const model_row *row;
    const char **name; /* of each variable, then each row; borrowed by the program */
} tape_model;

/* The model's variables and rows come first, in order; the names of the others begin with an
   underscore. Fails if the nodes' facts do not show that the program is equivalent. */
problem *epigraph_program(arena *mem, const tape_model *model);

#endif
