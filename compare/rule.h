/* When one cell is off. */
#pragma once

#include "io/value_coding.h"

typedef enum wsm5_tolerance {
    TOLERANCE_EXACT,
    TOLERANCE_SINGLE,
    TOLERANCE_SUBSTEPS,
    TOLERANCE_DOUBLE,
    TOLERANCE_COUNT
} wsm5_tolerance;

const char *wsm5_tolerance_choice(int tolerance);
const char *wsm5_tolerance_name(wsm5_tolerance tolerance);
wsm5_status wsm5_tolerance_from_name(const char *name, wsm5_tolerance *tolerance,
                                     wsm5_error *error);

/* For a step in single precision, which from 180 s has sub-steps. */
static inline wsm5_tolerance tolerance_in_single(double dt)
{
    return dt < 180 ? TOLERANCE_SINGLE : TOLERANCE_SUBSTEPS;
}

typedef struct cell_rule {
    bool bit_for_bit;
    double atol, rtol;
    double cap;   /* one error above this fails the whole comparison */
    double floor; /* a smaller value counts as this */
} cell_rule;

cell_rule wsm5_cell_rule(field_id field, wsm5_tolerance tolerance);
/* Single precision takes another branch in a few columns. */
bool wsm5_allows_branches(wsm5_tolerance tolerance);
int64_t wsm5_columns_allowed(int64_t columns, wsm5_tolerance tolerance);
/* For other variables. A model derives those beside our fields from ours, and so loses digits. */
double wsm5_rtol(wsm5_tolerance tolerance, bool beside_ours);

/* Less than this is what is left of nothing, in any units. */
#define RESIDUE_BELOW 1e-20

static inline cell_rule rule_within(double atol, double rtol)
{
    return (cell_rule){false, atol, rtol, .cap = INFINITY, .floor = -INFINITY};
}

/* Where less than this falls on both sides, in mm, the frozen share is a ratio of residues. */
double wsm5_least_judged_fall(wsm5_tolerance tolerance);

/* Digits of agreement from two RMS values. */
double wsm5_digits(double rms_error, double rms_reference);

static inline double counted_value(const cell_rule *rule, double value)
{
    return value < rule->floor ? rule->floor : value;
}

static inline double cell_error(const cell_rule *rule, double result, double reference)
{
    return counted_value(rule, result) - counted_value(rule, reference);
}

/* For finite values that are at their floor or above. It has no branch, so that loops vectorise. */
static inline bool is_beyond(const cell_rule *rule, double result, double reference)
{
    const double other_sign = fabs(copysign(1, result) - copysign(1, reference));
    return fabs(result - reference) + rule->bit_for_bit * other_sign >
           rule->atol + rule->rtol * fabs(reference);
}

static inline bool both_masked(double result, double reference)
{
    return kinds_of_mask(result) & kinds_of_mask(reference);
}

static inline bool cell_is_off(const cell_rule *rule, double result, double reference)
{
    if (!isfinite(result) || !isfinite(reference))
        return !both_masked(result, reference);
    return is_beyond(rule, counted_value(rule, result), counted_value(rule, reference));
}
