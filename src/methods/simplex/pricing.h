/* Pricing: which of the candidates to pivot on. The same rules serve both simplex methods. */
#ifndef METHODS_SIMPLEX_PRICING_H
#define METHODS_SIMPLEX_PRICING_H

#include "methods/simplex/simplex.h"

int dantzig_rule(const simplex *s);       /* the largest; the lowest index among ties */
int bland_rule(const simplex *s);         /* the lowest index */
int steepest_edge_rule(const simplex *s); /* the largest for the length of its edge */

/* The names of the rules, for the option "pricing"; and the setting of the one asked for. */
extern const char *const PRICING_RULES[];
void pricing_read_option(simplex *s);

/* One more value of that option, which has no name: the task's observer is the rule. Before
   each pivot it gets an extra report, with the details `candidates`, `sizes`, `phase`, `basis`,
   `at_upper`, `values` and `reduced_costs`. For that report, and no other, `pricing_reply`
   gives the place in which to write a position in `candidates`. */
enum { PRICING_BY_OBSERVER = 3 };
int *pricing_reply(const iteration *it);

/* The choice of s->options.rule, or NONE if there is no candidate. */
static inline int pricing_choose(const simplex *s)
{
    return s->candidates.count ? s->options.rule(s) : NONE;
}

#endif
