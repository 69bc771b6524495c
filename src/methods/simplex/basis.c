#include "methods/simplex/basis.h"

/* Sparsity first; a simplex method raises this when it meets trouble. */
static const double USUAL_THRESHOLD = 0.1;

/* Values and multipliers may be of any size, so their solves drop next to nothing. */
static const double DROP_TOLERANCE = 1e-150;

/* Rough costs, in visits to an entry: of factoring, for each entry of the factors; and of
   recomputing values and reduced costs, for each entry of A. */
enum { COST_OF_FACTORING = 16, COST_OF_RECOMPUTING = 1 };

basis basis_new(arena *mem, const matrix *A)
{
    int m = A->m;
    basis B = {A, .threshold = USUAL_THRESHOLD};
    B.head = NEW(mem, int, m);
    B.place = NEW(mem, int, A->n + m);
    B.F = lu_new(mem, m);
    B.rows = NEW(mem, int, m);
    B.members = NEW(mem, int, m);
    B.columns = NEW(mem, column, m);
    B.work = indexed_new(mem, m, DROP_TOLERANCE);
    B.residual = NEW(mem, compensated, m);
    for (int i = 0; i < m; i++)
        B.rows[i] = i;
    return B;
}

bool basis_factor(basis *B, standing *stands)
{
    int m = B->A->m, n = B->A->n, count = 0;
    bool intact = true;
    for (int k = n + m - 1; k >= 0; k--) {
        if (stands[k] != BASIC) continue;
        stands[k] = AT_LOWER;
        intact = count < m;
        if (!intact) continue;
        B->members[count] = k;
        B->columns[count++] = basis_column(B, k);
    }
    const int *source = lu_factor(B->F, count, B->columns, B->threshold);
    for (int i = 0; i < m; i++) {
        int k = B->head[i] = source[i] == NONE ? n + i : B->members[source[i]];
        B->place[k] = i;
        stands[k] = BASIC;
        intact = intact && source[i] != NONE;
    }
    B->factored = true;
    B->update_work = 0;
    return intact;
}

void basis_exchange(basis *B, int r, int q, double pivot)
{
    lu_update(B->F, r, pivot);
    B->head[r] = q;
    B->place[q] = r;
    B->update_work += lu_growth(B->F) + lu_updates(B->F);
}

bool basis_is_worn(const basis *B)
{
    double entries = lu_entries(B->F) - lu_growth(B->F);
    double of_A = (double)matrix_entries(B->A) + B->A->n;
    return lu_updates(B->F) == LU_MAX_UPDATES ||
           B->update_work > COST_OF_FACTORING * entries + COST_OF_RECOMPUTING * of_A;
}

void basis_values(basis *B, double *z)
{
    int m = B->A->m, n = B->A->n;
    double *change = B->work.value;
    for (int i = 0; i < m; i++)
        z[B->head[i]] = 0;
    vector_copy(m, z + n, change);
    matrix_add_times(B->A, -1, z, change);
    for (int i = 0; i < m; i++)
        B->residual[i] = (compensated){change[i], 0};
    indexed_gather(&B->work);
    lu_solve(B->F, &B->work);

    for (int i = 0; i < m; i++) {
        column a = basis_column(B, B->head[i]);
        z[B->head[i]] = change[i];
        for (int k = 0; k < a.count; k++)
            compensated_add_product(&B->residual[a.row[k]], a.value[k], -change[i]);
    }
    for (int i = 0; i < m; i++)
        change[i] = compensated_value(B->residual[i]);
    indexed_gather(&B->work);
    lu_solve(B->F, &B->work);
    for (int i = 0; i < m; i++)
        z[B->head[i]] += change[i];
}

void basis_multipliers(basis *B, const double *cost, double *y)
{
    int m = B->A->m;
    vector_fill(m, 0, y);
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < m; i++) {
            column a = basis_column(B, B->head[i]);
            compensated residual = {cost[B->head[i]], 0};
            for (int k = 0; pass > 0 && k < a.count; k++)
                compensated_add_product(&residual, a.value[k], -y[a.row[k]]);
            B->work.value[i] = compensated_value(residual);
        }
        indexed_gather(&B->work);
        lu_solve_transposed(B->F, &B->work);
        vector_add(m, 1, B->work.value, y);
    }
    for (int i = 0; i < m; i++) /* a basic row's equation is −y_i = cost, with no rounding */
        if (B->head[i] >= B->A->n) y[B->head[i] - B->A->n] = 0 - cost[B->head[i]];
}
