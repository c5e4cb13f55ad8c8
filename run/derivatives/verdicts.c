/* The thresholds of the checks, and their table. */
#include "run/derivatives/verdicts.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#define ROW "%-11s%-41s%-18s%-34s%s\n"

void print_check_headings(void)
{
    printf(ROW, "scheme", "check", "must be", "found", "verdict");
}

typedef struct table {
    const char *scheme;
    int failures;
} table;

__attribute__((format(printf, 5, 6))) static void
print_row(table *rows, const char *check, const char *limit, bool passes, const char *format, ...)
{
    char found[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(found, sizeof found, format, arguments);
    va_end(arguments);
    printf(ROW, rows->scheme, check, limit, found, passes ? "pass" : "FAIL");
    rows->failures += !passes;
}

/* With nothing to judge, nothing has passed. */
static void print_share(table *rows, const char *check, const char *limit, tally found,
                        double share)
{
    print_row(rows, check, limit,
              found.count && (double)found.misses <= share * (double)found.count,
              "%" PRId64 " of %" PRId64 " miss", found.misses, found.count);
}

/* One wrong slope can hide in the share of all, but not in its own. */
static void add_alone(table *rows, const char *name, tally own, tally *all)
{
    all->count += own.count, all->misses += own.misses;
    if (own.misses > 1 && 20 * own.misses > own.count) {
        char check[64];
        snprintf(check, sizeof check, "%s alone", name);
        print_share(rows, check, "1e-4 in 95 %", own, 0.05);
    }
}

static void print_order(table *rows, const int64_t *orders)
{
    int64_t count = 0;
    for (int bin = 0; bin < ORDER_BINS; bin++)
        count += orders[bin];
    int median = 0;
    for (int64_t below = orders[0]; 2 * below < count;)
        below += orders[++median];
    const double order = (double)median / BINS_IN_AN_ORDER;
    print_row(rows, "order of Taylor's remainder", "1.9 to 2.1", order >= 1.9 && order <= 2.1,
              "%.2f, the median of %" PRId64, order, count);
}

int print_findings(wsm5_scheme scheme, const findings *found)
{
    table rows = {wsm5_scheme_name(scheme), 0};
    print_share(&rows, "values against the step, 10 steps", "the same bits", found->values, 0);
    if (found->gpu_bits.count)
        print_share(&rows, "the GPU's tangent against the CPU's", "the same bits", found->gpu_bits,
                    0);
    print_share(&rows, "central differences", "1e-6 in 99.5 %", found->differences, 0.005);
    tally alone = {0};
    for (field_id field = 0; field < FIELD_COUNT; field++)
        add_alone(&rows, wsm5_fields[field].name, found->fields_alone[field], &alone);
    for (lever_id lever = 0; lever < LEVER_COUNT; lever++)
        add_alone(&rows, wsm5_levers[lever].name, found->levers_alone[lever], &alone);
    print_share(&rows, "each field and lever alone", "1e-4 in 99.9 %", alone, 0.001);
    print_order(&rows, found->orders);
    static const struct {
        const char *check, *limit;
        double most;
    } products[2][2] = {
        {{"dot product, single", "1e-5", 1e-5}, {"dot product, single, 10 steps", "1e-2", 1e-2}},
        {{"dot product, double", "1e-13", 1e-13},
         {"dot product, double, 10 steps", "1e-11", 1e-11}}};
    for (int precision = WSM5_DOUBLE; precision >= WSM5_SINGLE; precision--)
        for (int is_long = 0; is_long < 2; is_long++) {
            const double worst = found->products[precision][is_long].worst;
            if (!found->products[precision][is_long].count)
                continue;
            print_row(&rows, products[precision][is_long].check, products[precision][is_long].limit,
                      worst <= products[precision][is_long].most, "%.1e at worst", worst);
        }
    if (found->finite.count)
        print_share(&rows, "single, on the cases for double", "finite", found->finite, 0);
    return rows.failures;
}
