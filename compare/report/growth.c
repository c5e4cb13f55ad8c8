/* How the difference grows with time, against the yardstick. */
#include "compare/report/figures.h"

#include "compare/report/chart.h"

enum { MOST_VARIABLES = 8 };

typedef enum curve { CURVE_LIMIT, CURVE_NOISE, CURVE_RESULT, CURVES } curve;

/* Without a name, the one that drifts farthest at that time. */
static const field_comparison *field_named(const wsm5_comparison *comparison, const char *name)
{
    for (int n = 0; name && n < comparison->field_count; n++)
        if (comparison->fields[n].judge == BY_DRIFT &&
            strcmp(comparison->fields[n].name, name) == 0)
            return &comparison->fields[n];
    return name ? NULL : wsm5_farthest_field(comparison);
}

/* As a logarithm; without a name, in units of the noise. */
static double height_of(curve which, const field_comparison *found, const char *name)
{
    if (which == CURVE_RESULT)
        return log10(name ? found->mean_error : found->drift);
    return log10((name ? found->noise : 1) * (which == CURVE_LIMIT ? DRIFT_ALLOWED : 1));
}

static void draw_curve(const chart *figure, const file_comparison *compared, const char *name,
                       curve which, const char *class_name)
{
    const bool dots = strcmp(class_name, "dots") == 0;
    bool pen_down = false;
    fprintf(figure->out, "<path class=\"%s\" d=\"", class_name);
    for (int64_t n = 0; n < compared->time_count; n++) {
        const field_comparison *found = field_named(&compared->times[n].comparison, name);
        pen_down &= !dots;
        if (found)
            chart_trace(figure, &pen_down, (double)n, height_of(which, found, name));
    }
    fputs("\"/>", figure->out);
}

static axis heights_of(const file_comparison *compared, const char *name)
{
    double low = INFINITY, high = -INFINITY;
    for (int64_t n = 0; n < compared->time_count; n++) {
        const field_comparison *found = field_named(&compared->times[n].comparison, name);
        for (curve which = 0; found && which < CURVES; which++) {
            const double height = height_of(which, found, name);
            low = isfinite(height) ? fmin(low, height) : low;
            high = isfinite(height) ? fmax(high, height) : high;
        }
    }
    if (low > high)
        low = high = 0;
    return (axis){AXIS_DECADES, floor(low - 0.1), ceil(high + 0.1), name ? "" : "drift", NULL};
}

static void draw_figure(FILE *out, const file_comparison *compared, const field_comparison *peak)
{
    const char *name = peak ? peak->name : NULL;
    const chart figure = {
        .out = out,
        .x = cell_axis(compared->shown->file ? "time, counted over the files" : "time", 0,
                       compared->time_count - 1),
        .y = heights_of(compared, name),
        .height = PLOT_HEIGHT};
    chart_begin(&figure, peak ? name : "The largest drift",
                peak ? wsm5_phrase("mean error%s%s; drift up to %s", *peak->units ? " in " : "",
                                   peak->units, wsm5_drift_phrase(peak->drift).text)
                           .text
                     : "of any variable; a gap has no difference");
    draw_curve(&figure, compared, name, CURVE_LIMIT, "limit");
    draw_curve(&figure, compared, name, CURVE_NOISE, "reference");
    draw_curve(&figure, compared, name, CURVE_RESULT, "series");
    draw_curve(&figure, compared, name, CURVE_RESULT, "dots");
    chart_key(&figure, PLOT_WIDTH - 200, "series", "result");
    chart_key(&figure, PLOT_WIDTH - 134, "reference", "yardstick");
    chart_key(&figure, PLOT_WIDTH - 50, "limit", "limit");
    chart_end(&figure);
}

static const field_comparison *next_peak(const file_comparison *compared,
                                         const field_comparison *const *drawn, int count)
{
    const field_comparison *peak = NULL;
    for (int64_t time = 0; time < compared->time_count; time++) {
        const wsm5_comparison *comparison = &compared->times[time].comparison;
        for (int n = 0; n < comparison->field_count; n++) {
            const field_comparison *found = &comparison->fields[n];
            bool wanted = found->drift > (peak ? peak->drift : 0) && !found->is_text;
            for (int earlier = 0; wanted && earlier < count; earlier++)
                wanted = strcmp(drawn[earlier]->name, found->name) != 0;
            peak = wanted ? found : peak;
        }
    }
    return peak;
}

void draw_growth(FILE *out, const file_comparison *compared)
{
    const field_comparison *drawn[MOST_VARIABLES];
    fputs("<section class=\"card\"><h3>Growth with time</h3><div class=\"figures\">\n", out);
    draw_figure(out, compared, NULL);
    for (int count = 0; count < MOST_VARIABLES; count++) {
        drawn[count] = next_peak(compared, drawn, count);
        if (!drawn[count])
            break;
        draw_figure(out, compared, drawn[count]);
    }
    fputs("</div></section>\n", out);
}
