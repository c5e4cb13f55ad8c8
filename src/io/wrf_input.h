/* From WRF's or MPAS's variables to an input, by the rules of docs/formats.md. Needs no NetCDF. */
#pragma once

#include "io/dataset.h"
#include "io/wrf_variables.h"

/* What an input is made from. */
typedef enum wrf_part {
    WRF_P,
    WRF_PB,
    WRF_PH,
    WRF_PHB,
    WRF_W,
    WRF_THETA,
    WRF_QVAPOR,
    WRF_QCLOUD,
    WRF_QRAIN,
    WRF_QICE,
    WRF_QSNOW,
    WRF_QGRAUP,
    WRF_QHAIL,
    WRF_QICE2,
    WRF_QICE3,
    WRF_QICEC,
    WRF_QICEP,
    WRF_QICED,
    WRF_RAINNC,
    WRF_SNOWNC,
    WRF_GRAUPELNC,
    WRF_HAILNC,
    WRF_BUCKETS,
    WRF_PART_COUNT
} wrf_part;

/* The first four give pressure and height, and a step leaves them as they are. */
#define WRF_FRAME_PARTS WRF_W

/* One time of a variable, dense in WRF's order: i fastest, then j, then k. */
typedef struct wrf_array {
    void *data; /* NULL for zeros */
    wsm5_precision precision;
} wrf_array;

typedef struct wrf_input {
    const variable_set *set;
    const variable *variables[WRF_PART_COUNT]; /* NULL where absent */
    const variable *second_theta;              /* THM beside T, or NULL */
    extents grid;
    wrf_array arrays[WRF_PART_COUNT]; /* the caller may give memory for any, before reading */
    bool from_thm, is_mpas;
    wsm5_scheme scheme;
    field_id homes[WRF_PART_COUNT];
} wrf_input;

/* Picks the variables, and refuses what is missing or misshapen. Reads no values. */
wsm5_status wrf_input_choose(const variable_set *set, wsm5_scheme scheme, wrf_input *input,
                             wsm5_error *error);

/* The field that a species or a total goes to in a scheme, or FIELD_COUNT for none. */
field_id wrf_home_of(wrf_part part, wsm5_scheme scheme);
/* Whether it is added to a species that has another name. */
bool wrf_part_is_folded(const wrf_input *input, wrf_part part);

size_t wrf_part_bytes(const wrf_input *input, wrf_part part);

/* Makes the input of one time, with a note for all that is assumed, folded or left out. Refuses
 * masks, NaN and infinity. With 0 threads it takes OpenMP's default. */
wsm5_status wrf_input_read(const wrf_input *input, int64_t time, wsm5_precision precision,
                           int threads, dataset *data, wsm5_error *error);
