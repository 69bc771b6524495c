/* Rows of totals and averages below a table. Taken for data, one would be a wild outlier; but a
   firm may be called Total, so the numbers must bear the label out. */
#include "io/table.h"

#include <math.h>
#include <string.h>
#include <strings.h>

/* A printed summary comes from unrounded figures. It may be off by this share of its own size,
 */
static const double ROUNDING = 0.02;
/* and by this share of its terms' sizes, which matters when they cancel. */
static const double CANCELLING = 1e-3;
/* A row without a label must be the sum in every column, to this share. */
static const double EXACTLY = 1e-9;
/* With fewer terms, a mean or an unlabelled sum could well be a coincidence. */
enum { FEWEST_TERMS = 5 };

static const char *const SUMS[] = {"total", "totals", "totale", "totaal", "grand total", "sum",
                                   "summe", "suma",   "somme",  "gesamt", "all",         NULL};
static const char *const MEANS[] = {"mean", "average", "avg", NULL};

/* Whether the last cell is one of the labels, and no other cell is the same. */
static bool ends_in_label(const table_column *c, int last, const char *const *labels)
{
    if (c->kind[last] != CELL_WORD) return false;
    const char *word = c->words + table_word_before(c, c->words_length);
    size_t length = strcspn(word, ":.");
    while (*labels && (strlen(*labels) != length || strncasecmp(word, *labels, length) != 0))
        labels++;
    if (!*labels || strlen(word) > length + 1) return false;
    for (const char *other = c->words; other < word; other += strlen(other) + 1)
        if (strcmp(other, word) == 0) return false;
    return true;
}

static bool is_labelled(const table *t, const char *const *labels)
{
    for (int j = 0; t->rows > 1 && j < t->width; j++)
        if (ends_in_label(&t->column[j], t->rows - 1, labels)) return true;
    return false;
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
    return fabs(value - s.sum) <= ROUNDING * fabs(s.sum) + CANCELLING * s.size;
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
        if (s.nonzero < FEWEST_TERMS || !(fabs(c->value[last] - s.sum) <= EXACTLY * s.size))
            return false;
        sums++;
    }
    return sums > 1;
}

/* The row above may be the other summary, so the terms are tried without it too. */
static bool ends_in_summary(const table *t)
{
    int last = t->rows - 1;
    if (is_labelled(t, SUMS)) return ends_in_sum(t, last) || ends_in_sum(t, last - 1);
    if (is_labelled(t, MEANS)) return ends_in_means(t, last) || ends_in_means(t, last - 1);
    return ends_in_unlabelled_sums(t);
}

int table_drop_summaries(table *t)
{
    int dropped = 0;
    for (; dropped < 2 && ends_in_summary(t); dropped++)
        table_drop_last_row(t);
    return dropped;
}

bool table_ends_in_label(const table *t)
{
    return is_labelled(t, SUMS) || is_labelled(t, MEANS);
}
