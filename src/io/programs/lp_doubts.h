/* Words of an LP file that could be read in two ways: arc-B as a name or a difference, x/2 as
   a name or a half, 2e1 as twenty or as twice e1. Most are settled only by which columns the
   whole file has, so they are collected as it is read. */
#ifndef IO_PROGRAMS_LP_DOUBTS_H
#define IO_PROGRAMS_LP_DOUBTS_H

#include "io/programs/builder.h"

/* Start from `(lp_doubts){b}`. */
typedef struct {
    builder *b;
    struct doubt {
        enum { HYPHEN, SLASH, EXPONENT } kind;
        span text;
        int line;
        int left, right; /* the columns on each side of a hyphen; a number is NONE */
    } * at;
    int count, room;
    bool has_spaced_sign;   /* some sign in a sum follows a blank */
    bool has_unspaced_plus; /* some plus does not */
} lp_doubts;

/* A term of a sum, from its sign on. */
typedef struct {
    span text;
    int column;  /* NONE for a constant */
    bool joined; /* to the last term, by a bare hyphen */
} lp_term;

/* Before a new column is made. `by_blanks` is as in lp_tokens. */
void lp_doubt_name(lp_doubts *d, span name, bool by_blanks);

/* The same, for one that is first met outside the sums. */
void lp_doubt_unused(lp_doubts *d, span name);

/* A number in a sum, unless a blank parts it from its variable. */
void lp_doubt_number(lp_doubts *d, span digits);

/* Two terms in a row. */
void lp_doubt_terms(lp_doubts *d, const lp_term *last, lp_term *next);

/* Refuses the file if a word still has two meanings. */
void lp_settle_doubts(lp_doubts *d);

#endif
