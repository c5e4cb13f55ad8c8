/* Named arrays of any rank and type, as a NetCDF file or an xarray Dataset holds them. */
#pragma once

#include "base/error.h"
#include "io/value_coding.h"

enum { MOST_DIMENSIONS = 32 };

/* A variable is read with its lowest axis fastest, however it is stored. Axes after k count on. */
enum { AXIS_TIME = -1, AXIS_I, AXIS_J, AXIS_K };

typedef struct dimension {
    const char *name;
    int64_t length;
    bool unlimited;
    int axis;
} dimension;

/* The texts are the file's own, and may hold any bytes. */
typedef struct variable {
    const char *name, *units, *description;
    int rank;
    dimension *dimensions; /* as stored, the slowest first */
    value_coding coding;
    int group, id;    /* in a NetCDF file */
    const void *data; /* in memory: the time that is read */

    const char *standard_name; /* or NULL */
    bool is_coordinate;
    const struct variable *buckets; /* how often the model has taken this much out of it; or NULL */
    double bucket_size;
} variable;

typedef struct variable_set variable_set;

/* The stored numbers of one time, in the stored order. */
typedef wsm5_status variable_fetcher(const variable *which, int64_t time, void *stored,
                                     wsm5_error *error);

struct variable_set {
    variable *variables;
    int count;
    double dt, bucket_mm, mp_physics, use_theta_m; /* WRF's attributes; 0 where absent */
    variable_fetcher *fetch;                       /* NULL for variables in memory */
    int64_t time_count;
    bool is_ours;       /* written by this library */
    variable **by_name; /* in order, for a set that may be large; or NULL */
};

/* Fills `by_name`, which has room for all. */
void index_variables(variable_set *set);
variable *find_variable(const variable_set *set, const char *name);

/* NULL where the variable has no such axis. */
const dimension *dimension_on(const variable *which, int axis);
bool has_dimension(const variable *which, const char *name);
/* Without time. */
int spatial_rank(const variable *which);

/* Axes after k are folded into it, and one that is absent has length 1. */
typedef struct extents {
    int64_t ni, nj, nk;
} extents;

extents extents_of(const variable *which);
/* As a double, which no claim of a file overflows. */
double cells_in(const variable *which);

/* By the names that WRF, MPAS, xwrf and CDO give to dimensions; AXIS_TIME if it is none of them. */
int axis_named(const char *name);

/* Gives each dimension but time an axis: the one that it has in the model, which may be NULL; or
 * else the one that its name tells; or else the next that is free, from the last dimension on. */
void assign_axes(variable *which, const variable *model);

wsm5_status check_time(const variable_set *set, int64_t time, wsm5_error *error);

/* One time, in the order of the axes. Its messages name the variable, and not the file. */
wsm5_status read_variable(const variable_set *set, const variable *which, int64_t time,
                          wsm5_precision precision, void *values, decoding *found,
                          wsm5_error *error);
