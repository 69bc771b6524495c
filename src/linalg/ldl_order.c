/* AMD finds the order. Dense rows, such as a regression has, need two changes to it. */
#include "linalg/ldl_order.h"

#include <amd.h>
#include <math.h>

#include "linalg/vector.h"

/* AMD takes time quadratic in a node's degree, unless it calls the node dense and puts it last.
   That is safe if the dense nodes stand well above the mean degree, and are so few that a full
   block of them costs no more than this many flops for each entry of the matrix. */
static const double ABOVE_MEAN = 3, DENSE_FLOPS = 100;
enum { LEAST_DENSE = 32 };

/* AMD counts the dense rows as full, which matters if they are this share of the factor. */
static const double LOOSE = 0.2;

/* How many later pivots a node may be moved past. */
enum { MOST_DELAY = 8 };

static int *degrees(arena *mem, const matrix *upper)
{
    int *degree = NEW(mem, int, upper->n);
    for (int j = 0; j < upper->n; j++)
        for (int at = upper->start[j]; at < upper->start[j + 1]; at++)
            if (upper->row[at] < j) {
                degree[upper->row[at]]++;
                degree[j]++;
            }
    return degree;
}

/* The degree above which a node is dense. */
static int dense_degree(arena *mem, const matrix *upper, const int *degree)
{
    int n = upper->n, *count = NEW(mem, int, n + 1), usual = (int)(AMD_DEFAULT_DENSE * sqrt(n));
    double entries = (double)matrix_entries(upper), dense = 0;
    double least = larger(LEAST_DENSE, ABOVE_MEAN * 2 * entries / n);
    for (int j = 0; j < n; j++)
        count[degree[j]]++;
    for (int d = n; d > least; d--) {
        dense += count[d];
        if (d <= usual && dense * dense * dense / 3 > DENSE_FLOPS * entries) return usual;
    }
    return (int)smaller(least, usual);
}

static bool are_adjacent(const matrix *upper, int i, int j)
{
    column a = matrix_column(upper, i > j ? i : j);
    for (int k = 0; k < a.count; k++)
        if (a.row[k] == (i > j ? j : i)) return true;
    return false;
}

/* AMD does not see a node's dense neighbours, which it hands on to every neighbour that comes
   after it. So a node with many of them changes places with a next pivot that has few, and is
   otherwise no worse. */
static void delay_heavy_nodes(arena *mem, const matrix *upper, const int *degree, int dense,
                              int *order)
{
    int *heavy = NEW(mem, int, upper->n);
    for (int j = 0; j < upper->n; j++)
        for (int at = upper->start[j]; at < upper->start[j + 1]; at++) {
            if (upper->row[at] >= j) continue;
            heavy[j] += degree[upper->row[at]] > dense;
            heavy[upper->row[at]] += degree[j] > dense;
        }
    for (int first = upper->n - 2; first >= 0; first--)
        for (int k = first; k + 1 < upper->n && k < first + MOST_DELAY; k++) {
            int i = order[k], j = order[k + 1];
            if (heavy[i] <= heavy[j] || degree[i] > dense || degree[j] > dense ||
                degree[j] - heavy[j] > degree[i] - heavy[i] || !are_adjacent(upper, i, j))
                break;
            order[k] = j;
            order[k + 1] = i;
        }
}

ldl_plan order_by_degree(arena *mem, const matrix *upper)
{
    int n = upper->n, *order = NEW(mem, int, n);
    if (n == 0) return (ldl_plan){0, order};
    arena *scratch = arena_child(mem);
    const int *degree = degrees(scratch, upper);
    int dense = dense_degree(scratch, upper, degree);
    double control[AMD_CONTROL], info[AMD_INFO];
    amd_defaults(control);
    control[AMD_DENSE] = (dense + 0.5) / sqrt(n);
    if (amd_order(n, upper->start, upper->row, order, control, info) < AMD_OK)
        fail(mem, "out of memory");
    delay_heavy_nodes(scratch, upper, degree, dense, order);
    arena_free(scratch);
    double entries = n + info[AMD_LNZ];
    return (ldl_plan){n, order, entries, entries + 2 * info[AMD_NMULTSUBS_LDL],
                      info[AMD_NDENSE] * n > LOOSE * entries};
}
