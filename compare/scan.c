#include "compare/scan.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/integers.h"
#include "io/dataset.h"

enum { RUN = 512, CACHE_LINE = 64 };

/* Neighbouring cells of a row. The loops over them are plain enough to vectorise. */
typedef struct run {
    int64_t i, k, j, length;
    double result[RUN], reference[RUN];
    double *off; /* for each column, how many of its cells are off */
} run;

typedef struct run_sums {
    double result_squares, reference_squares, references;
} run_sums;

/* diffwrf's digits subtract two norms, so the order of the sums must not show in them. */
typedef struct totals {
    long double result_squares, reference_squares, references, error_squares, errors;
} totals;

/* A file's levels lie too far apart for the processor to guess the next. */
static void widen(const field_view *view, const run *at, double *values)
{
    const int64_t size = (int64_t)real_size(view->precision);
    const char *first =
        (const char *)view->data + (at->i + at->k * view->stride_k + at->j * view->stride_j) * size;
    for (int64_t byte = 0; at->k + 1 < view->nk && byte < at->length * size; byte += CACHE_LINE)
        __builtin_prefetch(first + view->stride_k * size + byte);
    copy_reals(values, WSM5_DOUBLE, first, view->precision, at->length);
}

static cell_place place_in(const run *at, int64_t n)
{
    return (cell_place){at->i + n + 1, at->k + 1, at->j + 1};
}

static run_sums sum_values(const run *at)
{
    double result_squares = 0, reference_squares = 0, references = 0;
#pragma omp simd simdlen(8) reduction(+ : result_squares, reference_squares, references)
    for (int64_t n = 0; n < at->length; n++) {
        result_squares += at->result[n] * at->result[n];
        reference_squares += at->reference[n] * at->reference[n];
        references += fabs(at->reference[n]);
    }
    return (run_sums){result_squares, reference_squares, references};
}

/* Counts the cells that are masked or not finite, and makes them 0 on both sides. */
static void set_aside(const view_pair *pair, run *at, field_comparison *found)
{
    for (int64_t n = 0; n < at->length; n++) {
        const double a = at->result[n], b = at->reference[n];
        if (isfinite(a) && isfinite(b))
            continue;
        at->result[n] = at->reference[n] = 0;
        found->cells--;
        if (both_masked(a, b) || count_as_equal(pair, a, b)) {
            found->cells_equal_nan += !is_mask(a);
            found->cells_masked++;
            continue;
        }
        if (cells_broken(found) == 0) {
            found->first_broken = place_in(at, n);
            found->broken_result = a;
            found->broken_reference = b;
        }
        const bool only_masks = (isfinite(a) || is_mask(a)) && (isfinite(b) || is_mask(b));
        *(only_masks ? &found->cells_masked_apart : &found->cells_not_finite) += 1;
        found->identical = false;
        at->off[n] += found->judge != BY_DRIFT;
    }
}

static void note_worst(const view_pair *pair, const run *at, int64_t n, field_comparison *found)
{
    found->worst_cell = place_in(at, n);
    found->worst_result = view_at(&pair->result, at->i + n, at->k, at->j);
    found->worst_reference = view_at(&pair->reference, at->i + n, at->k, at->j);
}

/* Returns whether the bits are the same. If not, the first cell that differs stands for the worst
 * until one has an error that counts. */
static bool compare_bits(const view_pair *pair, const run *at, field_comparison *found)
{
    const void *result = at->result, *reference = at->reference;
    if (memcmp(result, reference, (size_t)at->length * sizeof(double)) == 0)
        return true;
    found->identical = false;
    const cell_rule exact = {.bit_for_bit = true};
    for (int64_t n = 0; found->worst_cell.i == 0 && n < at->length; n++)
        if (is_beyond(&exact, at->result[n], at->reference[n]))
            note_worst(pair, at, n, found);
    return false;
}

/* Makes the values those that the rule counts. Returns whether it had any reason to. */
static bool apply_exceptions(const view_pair *pair, const field_comparison *found, run *at)
{
    if (!found->is_text && !pair->waived && isinf(found->rule.floor))
        return false;
    for (int64_t n = 0; n < at->length; n++) {
        double *a = &at->result[n], *b = &at->reference[n];
        const bool same = *a == *b || is_waived(pair, at->i + n, at->j);
        *b = found->is_text ? 0 : counted_value(&found->rule, *b);
        *a = same ? *b : found->is_text ? 1 : counted_value(&found->rule, *a);
    }
    return true;
}

static void sum_errors(const view_pair *pair, const run *at, field_comparison *found, totals *sums)
{
    const cell_rule rule = found->rule;
    double squares = 0, errors = 0, largest = 0, *off = at->off;
#pragma omp simd simdlen(8) reduction(+ : squares, errors) reduction(max : largest)
    for (int64_t n = 0; n < at->length; n++) {
        const double error = fabs(at->result[n] - at->reference[n]);
        squares += error * error;
        errors += error;
        largest = error > largest ? error : largest;
    }
    if (isfinite(rule.atol) && (rule.bit_for_bit || largest > rule.atol))
        for (int64_t n = 0; n < at->length; n++)
            off[n] += is_beyond(&rule, at->result[n], at->reference[n]) ? 1.0 : 0.0;
    sums->error_squares += squares;
    sums->errors += errors;
    for (int64_t n = 0; largest > found->largest_error; n++)
        if (fabs(at->result[n] - at->reference[n]) == largest) {
            found->largest_error = largest;
            note_worst(pair, at, n, found);
        }
}

static void scan_run(const view_pair *pair, run *at, field_comparison *found, totals *sums)
{
    widen(&pair->result, at, at->result);
    widen(&pair->reference, at, at->reference);
    run_sums values = sum_values(at);
    const bool suspect = !isfinite(values.result_squares + values.reference_squares);
    if (suspect)
        set_aside(pair, at, found);
    const bool same_bits = compare_bits(pair, at, found);
    if (apply_exceptions(pair, found, at) || suspect)
        values = sum_values(at);
    sums->result_squares += values.result_squares;
    sums->reference_squares += values.reference_squares;
    sums->references += values.references;
    if (!same_bits)
        sum_errors(pair, at, found, sums);
}

static int diffwrf_digits(double rms_result, double rms_reference)
{
    if (rms_result == rms_reference)
        return 15;
    const double digits = log10(rms_reference / fabs(rms_result - rms_reference));
    return isfinite(digits) ? (int)fmin(digits, 15) : 0;
}

static void sum_up(const totals *sums, field_comparison *found)
{
    const double cells = fmax(1, (double)found->cells);
    found->rms_result = sqrt((double)sums->result_squares / cells);
    found->rms_reference = sqrt((double)sums->reference_squares / cells);
    found->rms_error = sqrt((double)sums->error_squares / cells);
    found->mean_reference = (double)(sums->references / cells);
    found->mean_error = (double)(sums->errors / cells);
    found->above_cap = found->largest_error > found->rule.cap;
    if (cells_broken(found) == 0) {
        found->digits = wsm5_digits(found->rms_error, found->rms_reference);
        found->diffwrf_digits = diffwrf_digits(found->rms_result, found->rms_reference);
    }
}

wsm5_status scan_pair(const view_pair *pair, field_comparison *found, bool *off_columns,
                      wsm5_error *error)
{
    const field_view *shape = &pair->result;
    double *off = calloc((size_t)shape->ni + 1, sizeof *off);
    WSM5_NEEDS(off);
    found->identical = true;
    found->cells = shape->ni * shape->nk * shape->nj;
    totals sums = {0};
    run at;
    const int64_t rows = found->cells > 0 ? shape->nj : 0;
    for (at.j = 0; at.j < rows; at.j++) {
        for (at.k = 0; at.k < shape->nk; at.k++)
            for (at.i = 0; at.i < shape->ni; at.i += RUN) {
                at.length = smaller(RUN, shape->ni - at.i);
                at.off = off + at.i;
                scan_run(pair, &at, found, &sums);
            }
        for (int64_t i = 0; !found->identical && i < shape->ni; i++) {
            if (off[i] == 0)
                continue;
            found->cells_off += (int64_t)off[i];
            found->columns_off++;
            off[i] = 0;
            if (off_columns)
                off_columns[i + at.j * shape->ni] = true;
        }
    }
    free(off);
    sum_up(&sums, found);
    return WSM5_OK;
}
