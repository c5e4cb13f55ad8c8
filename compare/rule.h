/* When one cell is off. */
#ifndef WSM5_COMPARE_RULE_H
#define WSM5_COMPARE_RULE_H

#include <math.h>

#include "compare/compare.h"

typedef struct cell_rule {
    bool bit_for_bit;
    double atol, rtol;
    double cap;   /* one error above this fails the whole comparison */
    double floor; /* a smaller value counts as this */
} cell_rule;

cell_rule wsm5_cell_rule(field_id field, wsm5_tolerance tolerance);
int64_t wsm5_columns_allowed(int64_t columns, wsm5_tolerance tolerance);

/* Digits of agreement from two RMS values. */
double wsm5_digits(double rms_error, double rms_reference);

/* For finite values. */
static inline bool same_bits(double a, double b)
{
    return a == b && !signbit(a) == !signbit(b);
}

static inline double counted_value(const cell_rule *rule, double value)
{
    return value < rule->floor ? rule->floor : value;
}

static inline double cell_error(const cell_rule *rule, double result, double reference)
{
    return counted_value(rule, result) - counted_value(rule, reference);
}

static inline bool cell_is_off(const cell_rule *rule, double result, double reference)
{
    if (!isfinite(result) || !isfinite(reference))
        return true;
    if (rule->bit_for_bit)
        return !same_bits(result, reference);
    return fabs(cell_error(rule, result, reference)) >
           rule->atol + rule->rtol * fabs(counted_value(rule, reference));
}

#endif
