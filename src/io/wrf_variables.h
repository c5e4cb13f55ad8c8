/* What WRF and MPAS call their variables, and which of their dimensions are time, levels, rows and
 * columns. Needs no NetCDF. */
#pragma once

#include "io/variables.h"

/* How WRF stores a field that a step writes; the name is NULL for the others. */
typedef struct wrf_output {
    const char *name;
    const char *units;
    const char *description;
    double offset; /* the stored value is the field's minus this */
    const char *mpas_name;
} wrf_output;

extern const wrf_output wrf_outputs[FIELD_COUNT];

/* The dry potential temperature as xwrf leaves it, with its 300 K. */
#define XWRF_THETA "air_potential_temperature"

/* The variable of this name, or else its current time level in a restart file; or NULL. */
variable *wrf_find(const variable_set *set, const char *name);

/* The variable that holds a field that a step writes, under any of its names; or NULL. */
variable *wrf_find_field(const variable_set *set, field_id field);
/* The moist potential temperature, from which the model steps; or NULL. */
variable *wrf_find_moist_theta(const variable_set *set);
/* The field whose change by the microphysics a model keeps in this variable, per second; or
 * FIELD_COUNT. */
field_id wrf_tendency_of(const variable *which);
/* The dates as text, or NULL. */
variable *wrf_find_dates(const variable_set *set);
/* What a variable's values lack of its field's. */
double wrf_offset_of(const variable *which, field_id field);

/* Assigns the axes of all variables, and counts the times. Any set will do, WRF's or not. */
void wrf_find_axes(variable_set *set);

/* Fills `stored`, of the state's precision, with a dense state's field in WRF's order, less the
 * offset. */
void wrf_output_from_state(const wsm5_state *state, field_id field, double offset, void *stored);
/* The other way. */
void wrf_output_to_state(const void *stored, double offset, field_id field,
                         const wsm5_state *state);
