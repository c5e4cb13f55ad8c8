/* The figures that show a field as colours: maps and vertical sections. */
#include "compare/report/figures.h"

#include <inttypes.h>

#include "base/error.h"
#include "compare/report/chart.h"
#include "compare/report/picture.h"
#include "compare/report/raster.h"

enum { CLOSE_UP_COLUMNS = 41, MOST_RINGS = 12 };

typedef struct canvas {
    FILE *out;
    field_pair pair; /* gives the axes their names */
    raster rasters[SHOW_OFF + 1];
    uint8_t shades[MOST_PIXELS * MOST_PIXELS];
} canvas;

typedef struct map_figure {
    const raster *pixels;
    colour_scale scale;
    axis colours;
    const cell_place *rings;
    int64_t ring_count;
    phrase title, remark;
} map_figure;

/* Too large for the stack, and a program draws one figure at a time. */
static canvas *blank_canvas(FILE *out)
{
    static canvas only;
    only.out = out;
    only.pair = (field_pair){0};
    return &only;
}

static chart frame_of(const canvas *sheet, const map_figure *map)
{
    const grid_plane plane = map->pixels->plane;
    const cell_box box = map->pixels->box;
    chart figure = {.out = sheet->out,
                    .x = cell_axis(sheet->pair.axes[plane == PLANE_JK ? AXIS_J : AXIS_I].text,
                                   across(plane, box.first), across(plane, box.last)),
                    .y = cell_axis(sheet->pair.axes[plane == PLANE_IJ ? AXIS_J : AXIS_K].text,
                                   upward(plane, box.first), upward(plane, box.last)),
                    .height = PLOT_HEIGHT,
                    .colour_axis = map->scale == ALARM ? NULL : &map->colours,
                    .scale = map->scale};
    if (plane == PLANE_IJ) {
        /* True to the grid's shape, unless that would leave a sliver. */
        const double shape = (figure.y.high - figure.y.low) / (figure.x.high - figure.x.low);
        const bool one_column = map->pixels->width * map->pixels->height == 1;
        figure.height = round(PLOT_WIDTH * (one_column ? 0.3 : fmax(0.3, fmin(shape, 1))));
    }
    return figure;
}

/* Returns whether any pixel is not finite. */
static bool shade_pixels(const map_figure *map, uint8_t *shades)
{
    const raster *pixels = map->pixels;
    bool any_not_finite = false;
    for (int y = 0; y < pixels->height; y++)
        for (int x = 0; x < pixels->width; x++) {
            const double value = pixels->values[x + (pixels->height - 1 - y) * pixels->width];
            any_not_finite |= isnan(value);
            *shades++ = isnan(value)
                            ? NOT_FINITE_SHADE
                            : (uint8_t)lround((SHADES - 1) * axis_share(&map->colours, value));
        }
    return any_not_finite;
}

static wsm5_status draw_map(canvas *sheet, const map_figure *map, wsm5_error *error)
{
    const raster *pixels = map->pixels;
    const chart figure = frame_of(sheet, map);
    const picture image = {pixels->width, pixels->height, sheet->shades, map->scale};
    const bool any_not_finite = shade_pixels(map, sheet->shades);

    chart_begin(&figure, map->title.text, map->remark.text);
    fprintf(sheet->out, "<image width=\"%d\" height=\"%g\" preserveAspectRatio=\"none\" href=\"",
            PLOT_WIDTH, figure.height);
    WSM5_TRY(write_picture_url(sheet->out, &image, error));
    fputs("\"/>", sheet->out);
    for (int64_t n = 0; n < map->ring_count; n++)
        fprintf(sheet->out, "<circle class=\"ring\" cx=\"%.1f\" cy=\"%.1f\" r=\"9\"/>",
                chart_x(&figure, (double)across(pixels->plane, map->rings[n])),
                chart_y(&figure, (double)upward(pixels->plane, map->rings[n])));
    if (any_not_finite)
        chart_key(&figure, 0, "not-finite", "NaN, infinity or other masks");
    chart_end(&figure);
    return WSM5_OK;
}

static axis difference_axis(const char *units, double low, double high)
{
    const double largest = fmax(-low, high), reach = largest > 1e-300 ? largest : 1;
    return real_axis("difference", units, -reach, reach);
}

typedef struct map_row {
    grid_plane plane;
    cell_box values, differences;
    phrase values_remark, differences_remark;
} map_row;

static wsm5_status draw_row(canvas *sheet, const field_pair *pair, const map_row *row,
                            wsm5_error *error)
{
    static const char *const titles[] = {"Result", "Reference", "Result \u2212 reference"};
    double low[2] = {INFINITY, 0}, high[2] = {-INFINITY, 0}; /* of the values, of the errors */
    for (raster_content shows = SHOW_RESULT; shows <= SHOW_DIFFERENCE; shows++) {
        const bool errors = shows == SHOW_DIFFERENCE;
        raster *pixels = &sheet->rasters[shows];
        raster_start(pixels, row->plane, errors ? row->differences : row->values, shows);
        raster_add(pixels, pair);
        raster_range(pixels, &low[errors], &high[errors]);
    }
    const axis values = real_axis(pair->found->name, pair->found->units, low[0], high[0]);
    const axis differences = difference_axis(pair->found->units, low[1], high[1]);

    fputs("<div class=\"figures\">\n", sheet->out);
    for (raster_content shows = SHOW_RESULT; shows <= SHOW_DIFFERENCE; shows++) {
        const bool errors = shows == SHOW_DIFFERENCE;
        const raster *pixels = &sheet->rasters[shows];
        const map_figure map = {
            .pixels = pixels,
            .scale = errors ? DIVERGING : SEQUENTIAL,
            .colours = errors ? differences : values,
            .rings = &pair->worst,
            .ring_count = errors,
            .title = wsm5_phrase("%s", titles[shows]),
            .remark =
                wsm5_phrase("%s%s", (errors ? row->differences_remark : row->values_remark).text,
                            raster_is_reduced(pixels) ? "; peaks kept" : "")};
        WSM5_TRY(draw_map(sheet, &map, error));
    }
    fputs("</div>\n", sheet->out);
    return WSM5_OK;
}

static map_row from_above(const field_pair *pair)
{
    const cell_box whole = whole_box(&pair->views.result);
    map_row row = {PLANE_IJ, whole, whole, {"at the surface"}, {"at the surface"}};
    if (!pair->on_grid)
        row.values_remark = row.differences_remark = wsm5_phrase("all values");
    if (pair->found->has_levels) {
        row.values.first.k = row.values.last.k = pair->worst.k;
        row.values_remark = wsm5_phrase("at level %" PRId64, pair->worst.k);
        row.differences_remark = wsm5_phrase("largest in each column");
    }
    return row;
}

static bool is_large(const field_pair *pair)
{
    return pair->views.result.ni > MOST_PIXELS || pair->views.result.nj > MOST_PIXELS;
}

static map_row close_up(const field_pair *pair)
{
    map_row row = from_above(pair);
    close_in(&row.values.first.i, &row.values.last.i, pair->worst.i, CLOSE_UP_COLUMNS);
    close_in(&row.values.first.j, &row.values.last.j, pair->worst.j, CLOSE_UP_COLUMNS);
    row.differences = row.values;
    row.values_remark = row.differences_remark =
        wsm5_phrase("close up, %s", row.values_remark.text);
    return row;
}

static map_row vertical_section(const field_pair *pair)
{
    const bool along_j = pair->views.result.nj > 2 * pair->views.result.ni;
    const int section = is_large(pair) ? 2 * CLOSE_UP_COLUMNS : MOST_PIXELS;
    cell_box box = whole_box(&pair->views.result);
    if (along_j) {
        box.first.i = box.last.i = pair->worst.i;
        close_in(&box.first.j, &box.last.j, pair->worst.j, section);
    } else {
        box.first.j = box.last.j = pair->worst.j;
        close_in(&box.first.i, &box.last.i, pair->worst.i, section);
    }
    const phrase remark = wsm5_phrase("vertical section at %s = %" PRId64, along_j ? "i" : "j",
                                      along_j ? pair->worst.i : pair->worst.j);
    return (map_row){along_j ? PLANE_JK : PLANE_IK, box, box, remark, remark};
}

wsm5_status draw_field_maps(FILE *out, const field_pair *pair, wsm5_error *error)
{
    if (!*pair->axes[AXIS_I].text || !*pair->axes[AXIS_J].text)
        return WSM5_OK;
    map_row rows[3] = {from_above(pair)};
    int count = 1;
    if (is_large(pair))
        rows[count++] = close_up(pair);
    if (pair->found->has_levels)
        rows[count++] = vertical_section(pair);

    canvas *sheet = blank_canvas(out);
    sheet->pair = *pair;
    for (int n = 0; n < count; n++)
        WSM5_TRY(draw_row(sheet, pair, &rows[n], error));
    return WSM5_OK;
}

static void rasterise_section(canvas *sheet, const section_row *row, int panel)
{
    const field_view view = {row->panels[panel].values, WSM5_DOUBLE, row->columns, row->levels, 1,
                             .stride_k = row->columns};
    const field_comparison plain = {.rule = rule_within(0, 0)};
    field_pair pair = {&plain, .views = {.result = view, .reference = view}};
    pair.views.reference.data = row->panels[panel].less;
    raster *pixels = &sheet->rasters[panel];
    raster_start(pixels, PLANE_IK, whole_box(&view), SHOW_DIFFERENCE);
    raster_add(pixels, &pair);
    pixels->box.first.i += row->first - 1;
    pixels->box.last.i += row->first - 1;
}

wsm5_status draw_difference_sections(FILE *out, const section_row *row, wsm5_error *error)
{
    canvas *sheet = blank_canvas(out);
    sheet->pair.axes[AXIS_I] = wsm5_phrase(row->along_j ? "row j" : "column i");
    sheet->pair.axes[AXIS_K] = wsm5_phrase("level k");
    double low = 0, high = 0;
    for (int panel = 0; panel < row->count; panel++) {
        rasterise_section(sheet, row, panel);
        raster_range(&sheet->rasters[panel], &low, &high);
    }
    fputs("<div class=\"figures\">\n", out);
    for (int panel = 0; panel < row->count; panel++) {
        const map_figure map = {
            .pixels = &sheet->rasters[panel],
            .scale = DIVERGING,
            .colours = difference_axis(wsm5_fields[row->field].units, low, high),
            .title = wsm5_phrase("%s", row->panels[panel].title),
            .remark = wsm5_phrase("at %s = %" PRId64, row->along_j ? "i" : "j", row->at)};
        WSM5_TRY(draw_map(sheet, &map, error));
    }
    fputs("</div>\n", out);
    return WSM5_OK;
}

wsm5_status draw_off_columns(FILE *out, const file_comparison *compared, wsm5_error *error)
{
    const wsm5_comparison *comparison = &compared->shown->comparison;
    const cell_box whole = {{1, 1, 1}, {comparison->ni, comparison->nk, comparison->nj}};
    canvas *sheet = blank_canvas(out);
    raster *pixels = &sheet->rasters[SHOW_OFF];
    raster_start(pixels, PLANE_IJ, whole, SHOW_OFF);
    for (int n = 0; n < comparison->field_count; n++) {
        const field_comparison *found = &comparison->fields[n];
        if (found->judge != BY_COLUMNS || found->columns_off == 0)
            continue;
        WSM5_TRY(load_pair(compared, found, &sheet->pair, error));
        raster_add(pixels, &sheet->pair);
    }

    const map_figure map = {
        .pixels = pixels,
        .scale = ALARM,
        .colours = real_axis("off", NULL, 0, 1),
        .rings = comparison->off_columns,
        .ring_count = comparison->columns_off <= MOST_RINGS ? comparison->columns_off : 0,
        .title = {"Columns off"},
        .remark = wsm5_phrase("%" PRId64 " of %" PRId64 ", in any field", comparison->columns_off,
                              comparison->ni * comparison->nj)};
    return draw_map(sheet, &map, error);
}
