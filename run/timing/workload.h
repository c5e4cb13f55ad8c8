/* An input repeated to the size that is timed, with the result that every back end must give. */
#pragma once

#include "io/dataset.h"
#include "run/bundled.h"
#include "run/input.h"
#include "run/timing/domain.h"

enum { MOST_REPLICAS = 8 };

/* A size or level count of 0 means the input's own. */
typedef struct workload_spec {
    input_request input;
    int64_t size[2], levels;
    bool diagnostics, rates;
    bool levels_fastest; /* as rows of one column */
    bool cold;           /* the host's arrays are out of the caches before each call */
    bool print_notes;    /* of what the reader assumed */
} workload_spec;

/* Rows for a table of options. */
/* clang-format off */
#define WORKLOAD_OPTIONS(spec) \
    {"--size", "NIxNJ", .pair = (spec)->size, .least = 1, .most = INT32_MAX, \
     .help = "crop the input, or repeat it, to this many columns"}, \
    {"--levels", "N", .integer = &(spec)->levels, .least = WSM5_MIN_LEVELS, \
     .most = WSM5_MAX_LEVELS, .help = "interpolate the input to this many levels"}, \
    {"--diag", .flag = &(spec)->diagnostics, .help = "with reflectivity and effective radii"}, \
    {"--rates", .flag = &(spec)->rates, .help = "with the rate of every process"}, \
    DT_OPTION(&(spec)->input), TIME_OPTION(&(spec)->input), PRECISION_OPTION(&(spec)->input)
/* clang-format on */

typedef struct workload_shape {
    char name[256]; /* the input file's, without its folder */
    wsm5_scheme scheme;
    wsm5_precision precision;
    bool diagnostics, rates, cold;
    int64_t ni, nk, nj;
    double dt;
} workload_shape;

typedef struct workload {
    workload_shape shape;
    dataset tile;           /* one period of the input */
    dataset band, expected; /* see domain.h; the second is the scalar back end's result */

    /* Made on first use, and shared by all that time this workload. */
    domain on_host[MEMORY_DEVICE];
    domain band_on_device, replicas[MOST_REPLICAS];
    int replica_count; /* above 1 for a small domain, whose launches are timed as a batch */
} workload;

static inline double cell_count(const workload_shape *shape)
{
    return (double)shape->ni * (double)shape->nk * (double)shape->nj;
}

static inline const char *results_phrase(bool diagnostics, bool rates)
{
    return diagnostics ? (rates ? ", with diagnostics and rates" : ", with diagnostics")
                       : (rates ? ", with rates" : "");
}

/* Why the scheme cannot give the results that are asked for, or NULL. */
const char *scheme_lacks(const workload_spec *spec, wsm5_scheme scheme);

/* Close it after a failure too. */
wsm5_status workload_open(const workload_spec *spec, workload *load, wsm5_error *error);
void workload_close(workload *load);

wsm5_status workload_place(workload *load, memory_kind kind, wsm5_error *error);

/* Gives the arrays on the host their input again. */
wsm5_status workload_restore(const workload *load, memory_kind kind, wsm5_error *error);

/* The result in double precision over the whole domain, by which a peer is judged. */
wsm5_status workload_reference(const workload *load, dataset *reference, wsm5_error *error);

/* levels.c. Interpolates an input linearly in the level index, and keeps each column's depth. */
wsm5_status interpolate_levels(const dataset *from, int64_t nk, dataset *to, wsm5_error *error);

/* Makes a row of each column of an input, as in MPAS. */
wsm5_status put_levels_fastest(const dataset *from, dataset *to, wsm5_error *error);
