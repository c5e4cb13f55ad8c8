/* Whether a result agrees with its reference, by the rules of docs/comparing.md. */
#pragma once

#include <stdio.h>

#include "compare/rule.h"
#include "io/pool.h"

/* From worst to best, so that a comparison that was never made does not pass. */
typedef enum wsm5_verdict {
    VERDICT_DIFFER,
    VERDICT_COLUMNS_OFF, /* a pass, with no more columns off than the rule allows */
    VERDICT_AGREE,
    VERDICT_IDENTICAL
} wsm5_verdict;

typedef enum field_presence { IN_BOTH, ONLY_IN_RESULT, ONLY_IN_REFERENCE } field_presence;

typedef enum field_judge {
    BY_COLUMNS, /* its columns off count toward the allowance */
    BY_CELLS,   /* any cell off fails it */
    BY_DRIFT    /* against a yardstick */
} field_judge;

/* What neither an allowance nor a yardstick covers. */
typedef enum field_flaw {
    NO_FLAW,
    FLAW_NEGATIVE,   /* water further below 0 than the reference's */
    FLAW_THROUGHOUT, /* wrong in most of the cells that hold any */
    FLAW_IMPOSSIBLE  /* far outside all that the other runs hold */
} field_flaw;

/* The most drift that passes. */
enum { DRIFT_ALLOWED = 5 };

typedef struct place_text {
    char text[96];
} place_text;

/* One of our fields or any other variable. The errors, norms and means are over the cells that are
 * finite on both sides. */
typedef struct field_comparison {
    char name[260], units[40]; /* as the file has them, in any bytes */
    field_id field;            /* FIELD_COUNT for another variable */
    bool has_levels, is_text;
    bool is_label; /* text, integers or a coordinate */
    field_presence presence;
    bool other_shape, other_meaning;
    bool lacks_yardstick; /* and needs one */
    field_judge judge;
    cell_rule rule;

    bool identical;     /* in every bit */
    bool beyond_double; /* it differs, but in digits that a double does not hold */
    double digits;      /* infinite without any error; NaN where there are none to give */
    int diffwrf_digits; /* shown, never judged by */
    double rms_result, rms_reference, rms_error;
    double mean_reference, mean_error; /* of the magnitudes */
    double largest_error;
    cell_place worst_cell; /* of the largest error; all 0 in an identical field */
    double worst_result, worst_reference;
    bool above_cap;
    int64_t cells, cells_masked; /* finite on both sides, and masked on both */
    int64_t cells_off, columns_off;

    int64_t cells_not_finite, cells_masked_apart;
    cell_place first_broken;                /* of either kind */
    double broken_result, broken_reference; /* the two values in that cell */
    place_text worst_at, broken_at;         /* for another shape or meaning, the two */
    int64_t cells_equal_nan;                /* among the masked ones */

    field_flaw flaw;
    cell_place flawed_cell;
    place_text flawed_at;
    double flawed_result, flawed_reference;

    double spacing; /* of the coarsest precision among the files */
    double noise;   /* the yardsticks' largest mean error, and then its floor if that is more */
    double drift;
} field_comparison;

enum { LISTED_COLUMNS = 50 };

/* Columns that are off, in one row j or at one i. */
typedef struct off_line {
    int64_t count; /* 0 where they form no line */
    bool is_row;
    int64_t at;
} off_line;

/* A zeroed one is empty. */
typedef struct wsm5_comparison {
    wsm5_verdict verdict;
    wsm5_tolerance tolerance;
    bool by_yardstick;
    bool has_grid; /* of our fields; without any, the extents are the largest variable's */
    int64_t ni, nk, nj;
    int64_t columns_off, columns_allowed;   /* a column is off if any field is off in it */
    cell_place off_columns[LISTED_COLUMNS]; /* the first of them, i fastest */
    cell_place off_lowest, off_highest;     /* the corners of the box around all of them */
    off_line line;
    int left_in_both, left_in_one; /* how many variables were left out */
    int field_count;
    field_comparison *fields; /* ours first, in the order of their table */
    const field_comparison **worst_first;
    pool memory;
} wsm5_comparison;

void wsm5_comparison_free(wsm5_comparison *comparison);

/* Once the fields are measured: gives the verdict, and puts the worst first. */
void wsm5_judge(wsm5_comparison *comparison);

static inline bool was_measured(const field_comparison *found)
{
    return found->presence == IN_BOTH && !found->other_shape && !found->other_meaning;
}

static inline int64_t cells_broken(const field_comparison *found)
{
    return found->cells_not_finite + found->cells_masked_apart;
}

/* Whether this field makes the two differ, however few columns are off. */
bool wsm5_field_fails(const field_comparison *found);
/* What this field alone would make of the verdict. */
wsm5_verdict wsm5_field_verdict(const wsm5_comparison *comparison, const field_comparison *found);

static inline bool wsm5_comparison_passes(const wsm5_comparison *comparison)
{
    return comparison->verdict != VERDICT_DIFFER;
}

/* The field with the fewest digits, or NULL if none has any to give. */
const field_comparison *wsm5_weakest_field(const wsm5_comparison *comparison);
/* Its digits, or infinity. */
double wsm5_fewest_digits(const wsm5_comparison *comparison);
/* NULL without a yardstick. */
const field_comparison *wsm5_farthest_field(const wsm5_comparison *comparison);

/* "identical", "agree", "agree_with_columns_off" or "differ". */
const char *wsm5_verdict_name(wsm5_verdict verdict);
