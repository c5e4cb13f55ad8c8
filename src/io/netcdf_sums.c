/* Writes the intervals of one domain of a model's sums as NetCDF, by the CF conventions. */
#include <math.h>

#include "base/words.h"
#include "io/netcdf_file.h"
#include "io/sums_folder.h"

enum { TIME, LEVELS, ROWS, COLUMNS, ENDS, DIMENSIONS };

typedef struct writer {
    const sums_domain *domain;
    int id, dimensions[DIMENSIONS];
    wsm5_precision precision;
    void *values; /* room for one variable at one time */
    pool memory;
} writer;

static int define(const writer *out, const char *name, nc_type type, int rank,
                  const int *dimensions, const char *const *attributes)
{
    int id;
    NC_TRY(nc_def_var(out->id, name, type, rank, dimensions, &id));
    for (; *attributes; attributes += 2)
        NC_TRY(attributes[1] ? netcdf_put_text(out->id, id, attributes[0], attributes[1])
                             : NC_NOERR);
    return NC_NOERR;
}

/* A variable's dimensions, and their lengths at one time. Returns the rank. */
static int shape_of(const writer *out, const summed_variable *which, int ids[4], size_t counts[4])
{
    const int64_t lengths[] = {1, out->domain->nk, out->domain->nj, out->domain->ni};
    int rank = 0;
    for (int along = TIME; along <= COLUMNS; along++)
        if ((along != LEVELS || which->has_levels) &&
            (along != ROWS || !out->domain->first->is_mesh)) {
            ids[rank] = out->dimensions[along];
            counts[rank++] = (size_t)lengths[along];
        }
    return rank;
}

static int define_variable(const writer *out, const summed_variable *which, int64_t time)
{
    (void)time;
    int ids[4];
    size_t counts[4];
    if (nc_inq_varid(out->id, which->name, ids) == NC_NOERR)
        return NC_NOERR;
    const bool has_height = which->has_levels && strcmp(which->name, "HEIGHT") != 0;
    const nc_type type = out->precision == WSM5_DOUBLE ? NC_DOUBLE : NC_FLOAT;
    NC_TRY(define(out, which->name, type, shape_of(out, which, ids, counts), ids,
                  (const char *[]){"long_name", which->meaning, "units", which->units,
                                   "cell_methods", which->has_levels ? "Time: mean" : "Time: sum",
                                   "coordinates", has_height ? "HEIGHT" : NULL, NULL}));
    NC_TRY(nc_inq_varid(out->id, which->name, ids));
    return nc_put_att_double(out->id, *ids, "_FillValue", type, 1, &(double){NAN});
}

/* One text, or where a restart has changed it, each with the time from which it holds. */
static int put_setting(writer *out, const char *name, size_t member)
{
    const char *text = NULL, *latest = NULL;
    for (const sums_interval *one = out->domain->intervals;
         one < out->domain->intervals + out->domain->interval_count; one++) {
        const char *its = (const char *)one->tiles->head + member;
        if (latest && strcmp(its, latest) == 0)
            continue;
        text = latest ? pool_text(&out->memory, "%s; from %.10g s: %s", *text ? text : "none",
                                  one->span.begin, *its ? its : "none")
                      : its;
        latest = its;
        NC_TRY(text ? NC_NOERR : NC_ENOMEM);
    }
    return text && *text ? netcdf_put_text(out->id, NC_GLOBAL, name, text) : NC_NOERR;
}

static int define_frame(writer *out)
{
    const sums_domain *domain = out->domain;
    const bool is_mesh = domain->first->is_mesh, dated = domain->has_dates;
    const char *const names[] = {"Time", is_mesh ? "nVertLevels" : "bottom_top",
                                 is_mesh ? NULL : "south_north", is_mesh ? "nCells" : "west_east",
                                 "ends"};
    const int64_t lengths[] = {NC_UNLIMITED, domain->nk, domain->nj, domain->ni, 2};
    for (int along = 0; along < DIMENSIONS; along++)
        if (names[along])
            NC_TRY(
                nc_def_dim(out->id, names[along], (size_t)lengths[along], &out->dimensions[along]));
    char since[64];
    snprintf(since, sizeof since, "seconds since %s", domain->first->date);
    if (strchr(since, '_'))
        *strchr(since, '_') = ' ';
    const int of_bounds[] = {out->dimensions[TIME], out->dimensions[ENDS]};
    NC_TRY(define(out, "Time", NC_DOUBLE, 1, of_bounds,
                  (const char *[]){"long_name", "end of the interval", "standard_name",
                                   dated ? "time" : "forecast_period", "units", dated ? since : "s",
                                   "calendar", dated ? "proleptic_gregorian" : NULL, "bounds",
                                   "Time_bounds", NULL}));
    NC_TRY(define(out, "Time_bounds", NC_DOUBLE, 2, of_bounds, (const char *[]){NULL}));
    NC_TRY(define(out, "DURATION", NC_DOUBLE, 1, of_bounds,
                  (const char *[]){"long_name", "length of the interval", "units", "s", NULL}));
    NC_TRY(netcdf_put_text(out->id, NC_GLOBAL, "Conventions", "CF-1.8"));
    NC_TRY(netcdf_put_text(out->id, NC_GLOBAL, "title", "Process rates, summed inside the model"));
    NC_TRY(put_setting(out, "WSM5_DOMAIN", offsetof(sums_head, domain)));
    NC_TRY(put_setting(out, "WSM5_VERSION", offsetof(sums_head, version)));
    NC_TRY(put_setting(out, "WSM5_SCHEME", offsetof(sums_head, scheme)));
    NC_TRY(put_setting(out, "WSM5_SCALE", offsetof(sums_head, levers)));
    return put_setting(out, "WSM5_SET", offsetof(sums_head, levers) + SUMS_LEVER_TEXT);
}

/* Where the model did not call the scheme, nothing happened, and no height is known. */
static int write_variable(const writer *out, const summed_variable *which, int64_t time)
{
    const sums_interval *interval = &out->domain->intervals[time];
    const int64_t plane = out->domain->ni * out->domain->nj,
                  levels = which->has_levels ? out->domain->nk : 1;
    const double elsewhere = strcmp(which->name, "HEIGHT") == 0 ? NAN : 0;
    for (int64_t n = 0; n < plane * levels; n++)
        set_real_at(out->values, out->precision, n, elsewhere);
    for (const sums_tile *tile = interval->tiles; tile < interval->tiles + interval->tile_count;
         tile++) {
        const void *values = sums_tile_values(tile, interval->index, which);
        const wsm5_precision own =
            tile->head->real_size == sizeof(double) ? WSM5_DOUBLE : WSM5_SINGLE;
        for (int64_t row = 0; row < tile->nj * levels; row++)
            for (int64_t i = 0; i < tile->ni; i++)
                set_real_at(out->values, out->precision,
                            row % levels * plane + tile->columns[row / levels * tile->ni + i],
                            values ? real_at(values, own, row * tile->ni + i) : NAN);
    }
    int ids[4];
    size_t counts[4];
    shape_of(out, which, ids, counts);
    NC_TRY(nc_inq_varid(out->id, which->name, ids));
    return nc_put_vara(out->id, *ids, (size_t[4]){(size_t)time}, counts, out->values);
}

/* Runs may have summed other rates, and each then has the fill value for those that it lacks. */
static int for_each_variable(int (*take)(const writer *, const summed_variable *, int64_t),
                             const writer *out)
{
    for (int time = 0; time < out->domain->interval_count; time++) {
        const sums_tile *tile = out->domain->intervals[time].tiles;
        for (int n = 0; n < tile->head->variable_count; n++)
            NC_TRY(take(out, &tile->variables[n], time));
    }
    return NC_NOERR;
}

static int write_all(writer *out)
{
    const sums_domain *domain = out->domain;
    char *values = NULL;
    const double bytes =
        (double)domain->ni * (double)domain->nj * (double)domain->nk * sizeof(double);
    NC_TRY(bytes < 1e15 && POOL_TRY_ROOM(&out->memory, values, bytes, NULL) == WSM5_OK ? NC_NOERR
                                                                                       : NC_ENOMEM);
    out->values = values;
    NC_TRY(define_frame(out));
    NC_TRY(for_each_variable(define_variable, out));
    NC_TRY(nc_enddef(out->id));
    for (size_t time = 0; time < (size_t)domain->interval_count; time++) {
        const sums_span span = domain->intervals[time].span;
        const double of_first_three[][2] = {
            {span.end}, {span.begin, span.end}, {span.end - span.begin}};
        for (int id = 0; id < 3; id++)
            NC_TRY(nc_put_vara_double(out->id, id, (size_t[]){time, 0}, (size_t[]){1, 2},
                                      of_first_three[id]));
    }
    return for_each_variable(write_variable, out);
}

wsm5_status sums_write_netcdf(const sums_domain *domain, output_file *output, wsm5_error *error)
{
    writer out = {domain, .precision = WSM5_SINGLE};
    for (int time = 0; time < domain->interval_count; time++)
        if (domain->intervals[time].tiles->head->real_size == sizeof(double))
            out.precision = WSM5_DOUBLE;
    WSM5_TRY(netcdf_begin_writing(
        output, true, (double)(domain->ni * domain->nj) * (double)domain->nk, &out.id, error));
    const int code = write_all(&out);
    pool_free(&out.memory);
    return netcdf_end_writing(output, out.id, code, error);
}
