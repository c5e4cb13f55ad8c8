/* One of the things that are compared, as variables: a NetCDF file, a snapshot or a state. */
#pragma once

#include "compare/field_view.h"
#include "compare/request.h"
#include "io/wrfout.h"

/* A zeroed one is closed. It points into itself, so it must stay where it was opened. */
typedef struct side {
    const char *path; /* of a state, the name of its side */
    file_format format;
    wrfout_file netcdf;
    int64_t time;
    variable *fields[FIELD_COUNT]; /* ours; NULL for those that it lacks */

    /* A snapshot, a wrfout that is read as an input, or a borrowed state. */
    dataset data;
    const wsm5_state *state;
    variable state_variables[FIELD_COUNT];
    dimension state_dimensions[FIELD_COUNT][3];
} side;

static inline bool is_in_state(const variable *which)
{
    return which->data;
}

static inline bool is_models_file(const side *from)
{
    return from->format == FORMAT_NETCDF && !from->netcdf.set.is_ours;
}

static inline bool is_our_output(const side *from)
{
    return from->format == FORMAT_NETCDF && from->netcdf.set.is_ours && !from->state;
}

wsm5_status side_open(const char *path, bool as_input, side *opened, wsm5_error *error);
wsm5_status side_borrow(const wsm5_state *state, const char *name, side *opened, wsm5_error *error);
/* Finds our fields, and in a state only these. */
void side_describe(side *from, field_set fields);
void side_close(side *from);

int64_t side_time_count(const side *from);
wsm5_status side_seek(side *from, int64_t time, wsm5_scheme scheme, wsm5_error *error);
/* That of our fields, or else of any real variable. */
wsm5_precision side_precision(const side *from);

/* Whether a variable, which may be NULL, has the form of one of our fields. */
bool could_be_field(const variable *which);
/* What its values lack of that field's. */
double offset_of(const variable *which, field_id field);

/* Memory that is used again for each variable. */
typedef struct value_room {
    void *memory;
    size_t size;
} value_room;

typedef struct loaded {
    field_view view;
    uint64_t lost; /* as in a decoding */
} loaded;

/* The values at the side's time, with `offset` added. A total comes with its buckets. */
wsm5_status side_load(const side *from, const variable *which, double offset, value_room *into,
                      loaded *values, wsm5_error *error);
