/* Rows of totals and averages in a table. If read as data, such a row is a large outlier. But a
   firm may be called Total, so a row is dropped only if its numbers add up. */
#include "io/tables/table.h"

#include <math.h>
#include <string.h>

/* A printed total is rounded separately from its terms, so it may differ from their sum by this
   share of the sum, */
static const double PRINTED_SUM_ERROR = 0.02;
/* plus this share of the terms' sizes, which matters when they cancel. */
static const double PRINTED_TERMS_ERROR = 1e-3;
/* A row without a label must be the sum in every column, to this share of the terms' sizes. */
static const double EXACT_SUM_ERROR = 1e-9;
/* With fewer terms, a mean or an unlabelled sum could well be a coincidence. */
enum { FEWEST_TERMS = 5 };

static const char *const SUMS[] = {"total",       "totals",       "totale", "totalt", "totaal",
                                   "grand total", "grand totals", "sum",    "summe",  "summa",
                                   "suma",        "gesamt",       "all",    NULL};
static const char *const MEANS[] = {"mean", "average", "avg", NULL};

/* As "TOTAL", "Total:" and "Total (21)" spell "total". */
static bool spells(const char *word, const char *label)
{
    if (!cell_matches(word, label, strlen(label))) return false;
    const char *rest = word + strlen(label);
    return !*rest || (strchr(" :.*", *rest) && !rest[strspn(rest, " :.*()%0123456789")]);
}

/* Whether a word of the column is one of the labels, and no other cell is the same. */
static bool is_lone_label(const table_column *c, const char *word, const char *const *labels)
{
    while (*labels && !spells(word, *labels))
        labels++;
    if (!*labels) return false;
    for (const char *at = c->words; at < c->words + c->words_length; at += strlen(at) + 1)
        if (at != word && strcmp(at, word) == 0) return false;
    return true;
}

/* The column in which row i, the first or the last, has such a label; or NULL. */
static const table_column *label_of(const table *t, int i, const char *const *labels)
{
    for (const table_column *c = t->column; t->rows > 1 && c < t->column + t->width; c++) {
        if (c->kind[i] != CELL_WORD) continue;
        size_t at = i == 0 ? 0 : table_word_before(c, c->words_length);
        if (is_lone_label(c, c->words + at, labels)) return c;
    }
    return NULL;
}

typedef struct {
    double sum, size;
    int count, nonzero;
} terms;

static terms add_up(const table_column *c, int rows)
{
    terms s = {0};
    for (int i = 0; i < rows; i++)
        if (isfinite(c->value[i])) {
            s.sum += c->value[i];
            s.size += fabs(c->value[i]);
            s.count++;
            s.nonzero += c->value[i] != 0;
        }
    return s;
}

static bool is_near(double value, terms s)
{
    return fabs(value - s.sum) <=
           PRINTED_SUM_ERROR * fabs(s.sum) + PRINTED_TERMS_ERROR * s.size;
}

/* Whether the last row holds, in some column, the sum of the first `rows`. */
static bool ends_in_sum(const table *t, int rows)
{
    for (const table_column *c = t->column; c < t->column + t->width; c++) {
        terms s = add_up(c, rows);
        if (s.nonzero > 1 && is_near(c->value[t->rows - 1], s)) return true;
    }
    return false;
}

/* A value is often near its column's mean by chance, so here every number must be. */
static bool ends_in_means(const table *t, int rows)
{
    int means = 0;
    for (const table_column *c = t->column; c < t->column + t->width; c++) {
        if (c->kind[t->rows - 1] >= CELL_MISSING) continue;
        terms s = add_up(c, rows);
        if (s.count < FEWEST_TERMS || !is_near(s.count * c->value[t->rows - 1], s))
            return false;
        means++;
    }
    return means > 0;
}

static bool ends_in_unlabelled_sums(const table *t)
{
    int last = t->rows - 1, sums = 0;
    for (const table_column *c = t->column; last > 0 && c < t->column + t->width; c++) {
        if (c->kind[last] == CELL_MISSING) continue;
        if (c->kind[last] == CELL_WORD) return false;
        terms s = add_up(c, last);
        if (s.nonzero < FEWEST_TERMS ||
            !(fabs(c->value[last] - s.sum) <= EXACT_SUM_ERROR * s.size))
            return false;
        sums++;
    }
    return sums > 1;
}

/* The row above may be the other summary, so the terms are tried without it too. */
static bool ends_in_summary(const table *t)
{
    int last = t->rows - 1;
    if (label_of(t, last, SUMS)) return ends_in_sum(t, last) || ends_in_sum(t, last - 1);
    if (label_of(t, last, MEANS)) return ends_in_means(t, last) || ends_in_means(t, last - 1);
    return ends_in_unlabelled_sums(t);
}

/* Refuses a labelled total in row i if the whole of some column adds up to `times` as much. */
static void refuse_repeated_sum(const table *t, int i, int times, const char *problem)
{
    const table_column *label = label_of(t, i, SUMS);
    if (!label || label->verbatim) return;
    for (const table_column *c = t->column; c < t->column + t->width; c++) {
        terms s = add_up(c, t->rows);
        if (s.nonzero > times && is_near(times * c->value[i], s))
            fail(t->mem,
                 "%s, line %d: %s, or name the labels' column in the option --text if all rows "
                 "are data",
                 t->name, table_line(t, i), problem);
    }
}

int table_drop_summaries(table *t)
{
    int dropped = 0;
    for (; dropped < 2 && ends_in_summary(t); dropped++)
        table_drop_last_row(t);
    refuse_repeated_sum(t, 0, 2, "this row holds the totals of those below; delete it");
    refuse_repeated_sum(
        t, t->rows - 1, 3,
        "the rows above add up to twice this total; delete the subtotals among them");
    return dropped;
}

bool table_ends_in_label(const table *t)
{
    return label_of(t, t->rows - 1, SUMS) || label_of(t, t->rows - 1, MEANS);
}
