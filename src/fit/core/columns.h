/* Arithmetic on whole columns of data, from which a design matrix is assembled. */
#ifndef FIT_CORE_COLUMNS_H
#define FIT_CORE_COLUMNS_H

#include <stdbool.h>

/* A column, or with stride 0 one number that stands in every row. */
typedef struct {
    const double *value;
    int stride;
} operand;

/* Applies the operator or function that R calls `name` to each row. `b.value` is NULL for a
   function of one argument. Truth is 1 or 0, and NaN in gives NaN out. Returns false if there
   is no such function. */
bool columns_apply(const char *name, int n, operand a, operand b, double *result);

/* Multiplies x[k] by value[row[k]]; or, if `level` is not 0, by whether that equals `level`. */
void columns_multiply(int n, const int *row, const double *value, double level, double *x);

#endif
