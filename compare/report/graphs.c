/* The figures that show a field as lines and bars. */
#include "compare/report/figures.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/error.h"
#include "compare/report/chart.h"

enum { BINS = 40, MOST_POINTS = 201, MOST_LEVELS = WSM5_MAX_LEVELS + 1 };

/* Each bin spans a factor of two, and the lowest also takes all that is smaller. */
typedef struct histogram {
    int lowest_exponent;
    int64_t cells[BINS], cells_off[BINS], without_error;
} histogram;

static void count_error(histogram *errors, double error, bool off)
{
    if (error == 0) {
        errors->without_error++;
        return;
    }
    const int bin = (int)fmax(0, fmin((double)ilogb(error) - errors->lowest_exponent, BINS - 1));
    errors->cells[bin]++;
    errors->cells_off[bin] += off;
}

/* Returns the level's digits. */
static double scan_level(const field_pair *pair, int64_t k, histogram *errors)
{
    double error_squares = 0, reference_squares = 0;
    for (int64_t j = 0; j < pair->views.result.nj; j++)
        for (int64_t i = 0; i < pair->views.result.ni; i++) {
            const cell_place cell = {i + 1, k + 1, j + 1};
            const double error = error_in(pair, cell);
            const double reference =
                counted_value(&pair->found->rule, value_in(&pair->views.reference, cell));
            if (error == 0 && is_mask(reference))
                continue;
            error_squares += error * error;
            reference_squares += reference * reference;
            if (!isnan(error))
                count_error(errors, error, is_off(pair, cell));
        }
    const double columns = (double)(pair->views.result.ni * pair->views.result.nj);
    return wsm5_digits(sqrt(error_squares / columns), sqrt(reference_squares / columns));
}

static void draw_digits_by_level(FILE *out, const field_pair *pair, const double *digits)
{
    const int64_t levels = pair->views.result.nk;
    double low = 0, high = 8;
    for (int64_t k = 0; k < levels; k++)
        if (isfinite(digits[k])) {
            low = fmax(fmin(low, floor(digits[k])), -4);
            high = fmin(fmax(high, ceil(digits[k] + 0.5)), 18);
        }
    const chart figure = {.out = out,
                          .x = {AXIS_WHOLE, low, high, "digits", NULL},
                          .y = cell_axis(pair->axes[AXIS_K].text, 1, levels),
                          .height = PLOT_HEIGHT};
    chart_begin(&figure, "Digits by level", "a gap has no digits to give");
    bool pen_down = false, any_exact = false;
    fputs("<path class=\"series\" d=\"", out);
    for (int64_t k = 0; k < levels; k++)
        chart_trace(&figure, &pen_down, digits[k], (double)k + 1);
    fputs("\"/><path class=\"dots\" d=\"", out);
    for (int64_t k = 0; k < levels; k++)
        chart_trace(&figure, &(bool){false}, digits[k], (double)k + 1);
    fputs("\"/><path class=\"exact\" d=\"", out);
    for (int64_t k = 0; k < levels; k++)
        if (isinf(digits[k])) {
            any_exact = true;
            fprintf(out, "M%d %.1fV%.1f", PLOT_WIDTH - 3, chart_y(&figure, (double)k + 0.5),
                    chart_y(&figure, (double)k + 1.5));
        }
    fputs("\"/>", out);
    if (any_exact)
        chart_key(&figure, PLOT_WIDTH - 64, "exact", "no error");
    chart_end(&figure);
}

static double bin_edge(const histogram *errors, int bin)
{
    return (errors->lowest_exponent + bin) * log10(2);
}

static void draw_bars(const chart *figure, const histogram *errors, const int64_t *counts,
                      const char *class_name)
{
    fprintf(figure->out, "<path class=\"%s\" d=\"", class_name);
    for (int bin = 0; bin < BINS; bin++)
        if (counts[bin] > 0)
            fprintf(figure->out, "M%.1f %gV%.1fH%.1fV%gz", chart_x(figure, bin_edge(errors, bin)),
                    figure->height, chart_y(figure, log10((double)counts[bin])),
                    chart_x(figure, bin_edge(errors, bin + 1)), figure->height);
    fputs("\"/>", figure->out);
}

static void draw_histogram(FILE *out, const field_pair *pair, const histogram *errors)
{
    int lowest = BINS - 1;
    double tallest = 1;
    for (int bin = BINS - 1; bin >= 0; bin--)
        if (errors->cells[bin] > 0) {
            lowest = bin;
            tallest = fmax(tallest, (double)errors->cells[bin]);
        }
    const double left = floor(bin_edge(errors, lowest) - 0.1);
    const double right = ceil(bin_edge(errors, BINS) + 0.1);
    const chart figure = {.out = out,
                          .x = {AXIS_DECADES, left, right, "size of the error", pair->found->units},
                          .y = {AXIS_DECADES, -0.4, fmax(1, log10(tallest) + 0.3), "cells", NULL},
                          .height = PLOT_HEIGHT};
    const phrase remark =
        wsm5_phrase("%" PRId64 " cell%s without any%s", errors->without_error,
                    plural(errors->without_error), lowest == 0 ? "; first bar: all smaller" : "");
    chart_begin(&figure, "Histogram of errors", remark.text);
    draw_bars(&figure, errors, errors->cells, "bars");
    if (pair->found->cells_off > cells_broken(pair->found)) {
        draw_bars(&figure, errors, errors->cells_off, "bars off");
        chart_key(&figure, PLOT_WIDTH - 66, "key-off", "cells off");
    }
    chart_end(&figure);
}

/* Cells in a line: up a column, or along a row of a 2-D field. */
typedef struct cell_line {
    cell_place through;
    bool vertical;
    int64_t first, last;
} cell_line;

static double value_along(const field_view *view, const cell_line *line, int64_t index)
{
    cell_place cell = line->through;
    *(line->vertical ? &cell.k : &cell.i) = index;
    return value_in(view, cell);
}

static void draw_series(const chart *figure, const field_view *view, const cell_line *line,
                        const char *class_name)
{
    bool pen_down = false;
    fprintf(figure->out, "<path class=\"%s\" d=\"", class_name);
    for (int64_t index = line->first; index <= line->last; index++) {
        const double value = value_along(view, line, index), place = (double)index;
        chart_trace(figure, &pen_down, line->vertical ? value : place,
                    line->vertical ? place : value);
    }
    fputs("\"/>", figure->out);
}

static void draw_through_worst(FILE *out, const field_pair *pair)
{
    const bool vertical = pair->found->has_levels;
    cell_line line = {pair->worst, vertical, 1,
                      vertical ? pair->views.result.nk : pair->views.result.ni};
    close_in(&line.first, &line.last, vertical ? pair->worst.k : pair->worst.i,
             vertical ? MOST_LEVELS : MOST_POINTS);
    double low = INFINITY, high = -INFINITY;
    for (int64_t index = line.first; index <= line.last; index++)
        for (int of = 0; of < SIDES; of++) {
            const double value = value_along(
                of == RESULT ? &pair->views.result : &pair->views.reference, &line, index);
            low = isfinite(value) ? fmin(low, value) : low;
            high = isfinite(value) ? fmax(high, value) : high;
        }
    const double margin = 0.04 * high - 0.04 * low;
    const axis values =
        real_axis(pair->found->name, pair->found->units, low - margin, high + margin);
    const axis cells =
        cell_axis(pair->axes[vertical ? AXIS_K : AXIS_I].text, line.first, line.last);
    const chart figure = {.out = out,
                          .x = vertical ? values : cells,
                          .y = vertical ? cells : values,
                          .height = PLOT_HEIGHT};
    const phrase remark =
        !pair->on_grid
            ? wsm5_phrase(
                  "through %s",
                  (cells_broken(pair->found) ? pair->found->broken_at : pair->found->worst_at).text)
        : vertical ? wsm5_phrase("at i = %" PRId64 ", j = %" PRId64, pair->worst.i, pair->worst.j)
                   : wsm5_phrase("at j = %" PRId64, pair->worst.j);
    chart_begin(&figure, vertical ? "The worst column" : "The worst row", remark.text);
    draw_series(&figure, &pair->views.reference, &line, "reference");
    draw_series(&figure, &pair->views.result, &line, "series");
    chart_key(&figure, PLOT_WIDTH - 140, "series", "result");
    chart_key(&figure, PLOT_WIDTH - 74, "reference", "reference");
    chart_end(&figure);
}

wsm5_status draw_field_graphs(FILE *out, const field_pair *pair, wsm5_error *error)
{
    const int64_t levels = pair->views.result.nk;
    double *digits = malloc((size_t)levels * sizeof *digits);
    WSM5_NEEDS(digits);
    const double largest = pair->found->largest_error;
    const bool has_errors = largest > 0 && isfinite(largest);
    histogram errors = {.lowest_exponent = has_errors ? ilogb(largest) - (BINS - 1) : 0};
    for (int64_t k = 0; k < levels; k++)
        digits[k] = scan_level(pair, k, &errors);

    fputs("<div class=\"figures\">\n", out);
    draw_through_worst(out, pair);
    if (pair->found->has_levels && levels <= MOST_LEVELS)
        draw_digits_by_level(out, pair, digits);
    if (has_errors)
        draw_histogram(out, pair, &errors);
    fputs("</div>\n", out);
    free(digits);
    return WSM5_OK;
}
