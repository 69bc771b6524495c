#include "fit/core/columns.h"

#include <math.h>
#include <string.h>

static double sign(double a)
{
    return (a > 0) - (a < 0);
}

static double negate(double a)
{
    return -a;
}

static double is_false(double a)
{
    return a == 0;
}

static const struct {
    const char *name;
    double (*f)(double);
} UNARY[] = {{"-", negate},    {"!", is_false},   {"abs", fabs},       {"sign", sign},
             {"sqrt", sqrt},   {"exp", exp},      {"expm1", expm1},    {"log", log},
             {"log2", log2},   {"log10", log10},  {"log1p", log1p},    {"sin", sin},
             {"cos", cos},     {"tan", tan},      {"asin", asin},      {"acos", acos},
             {"atan", atan},   {"sinh", sinh},    {"cosh", cosh},      {"tanh", tanh},
             {"asinh", asinh}, {"acosh", acosh},  {"atanh", atanh},    {"floor", floor},
             {"trunc", trunc}, {"ceiling", ceil}, {"round", nearbyint}};

typedef enum {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    POWER,
    MODULO,
    QUOTIENT,
    LESS,
    AT_MOST,
    GREATER,
    AT_LEAST,
    EQUAL,
    UNEQUAL,
    AND,
    OR,
    LOG,
    ATAN2,
    PMIN,
    PMAX,
    OPERATIONS
} operation;

static const char *const BINARY[OPERATIONS] = {
    [ADD] = "+",       [SUBTRACT] = "-",   [MULTIPLY] = "*", [DIVIDE] = "/",   [POWER] = "^",
    [MODULO] = "%%",   [QUOTIENT] = "%/%", [LESS] = "<",     [AT_MOST] = "<=", [GREATER] = ">",
    [AT_LEAST] = ">=", [EQUAL] = "==",     [UNEQUAL] = "!=", [AND] = "&",      [OR] = "|",
    [LOG] = "log",     [ATAN2] = "atan2",  [PMIN] = "pmin",  [PMAX] = "pmax"};

/* With the sign of b, as in R. */
static double modulo(double a, double b)
{
    double r = fmod(a, b);
    return r != 0 && (r < 0) != (b < 0) ? r + b : r;
}

static double combine(operation op, double a, double b)
{
    switch (op) {
    case ADD: return a + b;
    case SUBTRACT: return a - b;
    case MULTIPLY: return a * b;
    case DIVIDE: return a / b;
    case POWER: return b == 2 ? a * a : pow(a, b);
    case MODULO: return modulo(a, b);
    case QUOTIENT: return round((a - modulo(a, b)) / b);
    case LESS: return a < b;
    case AT_MOST: return a <= b;
    case GREATER: return a > b;
    case AT_LEAST: return a >= b;
    case EQUAL: return a == b;
    case UNEQUAL: return a != b;
    case AND: return a != 0 && b != 0;
    case OR: return a != 0 || b != 0;
    case LOG: return log(a) / log(b);
    case ATAN2: return atan2(a, b);
    case PMIN: return fmin(a, b);
    default: return fmax(a, b);
    }
}

static double entry(operand a, int i)
{
    return a.value[a.stride ? i : 0];
}

bool columns_apply(const char *name, int n, operand a, operand b, double *result)
{
    for (size_t k = 0; !b.value && k < sizeof UNARY / sizeof *UNARY; k++) {
        if (strcmp(name, UNARY[k].name) != 0) continue;
        for (int i = 0; i < n; i++)
            result[i] = isnan(entry(a, i)) ? NAN : UNARY[k].f(entry(a, i));
        return true;
    }
    for (operation op = ADD; b.value && op < OPERATIONS; op++) {
        if (strcmp(name, BINARY[op]) != 0) continue;
        for (int i = 0; i < n; i++) {
            double x = entry(a, i), y = entry(b, i);
            result[i] = isunordered(x, y) ? NAN : combine(op, x, y);
        }
        return true;
    }
    return false;
}

void columns_multiply(int n, const int *row, const double *value, double level, double *x)
{
    for (int k = 0; k < n; k++)
        x[k] = level == 0 ? x[k] * value[row[k]] : value[row[k]] == level ? x[k] : 0;
}
