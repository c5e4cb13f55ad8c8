#define _GNU_SOURCE /* for strcasestr */
#include "io/wrf_variables.h"

#include <stdio.h>
#include <strings.h>

#include "base/words.h"
#include "io/units.h"

/* Each time gets a verdict of its own, which does not suit a long series from elsewhere. */
enum { MOST_FOREIGN_TIMES = 10000 };

static variable *mpas_find(const variable_set *set, const char *name)
{
    variable *found = name ? find_variable(set, name) : NULL;
    return found && has_dimension(found, "nCells") ? found : NULL;
}

variable *wrf_find(const variable_set *set, const char *name)
{
    char current[64];
    snprintf(current, sizeof current, "%s_2", name);
    variable *found = find_variable(set, name);
    return found ? found : find_variable(set, current);
}

/* Most models call their plain temperature T. One that says nothing of itself is WRF's only among
 * WRF's dimensions or variables. */
static bool is_wrfs_theta(const variable_set *set, const variable *which)
{
    const bool is_standard = which->standard_name && *which->standard_name;
    const char *says = is_standard ? which->standard_name : which->description;
    if (!same_units(which->units, "K"))
        return false;
    if (is_standard || strcasestr(says, "temp"))
        return strcasestr(says, "pot") || strcasestr(says, "theta");
    return has_dimension(which, "bottom_top") || has_dimension(which, "west_east") ||
           find_variable(set, wrf_outputs[FIELD_Q].name);
}

/* Other models have rates of our names, with other signs. */
static bool is_our_rate(const variable_set *set, const variable *which, field_id field)
{
    return set->is_ours || find_variable(set, wrf_outputs[FIELD_ICE_FALL].name) ||
           strcmp(which->description, wrf_outputs[field].description) == 0;
}

variable *wrf_find_field(const variable_set *set, field_id field)
{
    const char *name = wrf_outputs[field].name;
    variable *found = field == FIELD_TH ? wrf_find(set, name)
                      : name            ? find_variable(set, name)
                                        : NULL;
    if (field == FIELD_TH && !(found && is_wrfs_theta(set, found)))
        found = find_variable(set, XWRF_THETA);
    if (found && wsm5_fields[field].role == ROLE_RATE && !is_our_rate(set, found, field))
        return NULL;
    return found ? found : mpas_find(set, wrf_outputs[field].mpas_name);
}

variable *wrf_find_moist_theta(const variable_set *set)
{
    variable *found = wrf_find(set, "THM");
    return found ? found : mpas_find(set, "theta_m");
}

field_id wrf_tendency_of(const variable *which)
{
    /* A kelvin in one layer makes about one of MPAS's units of potential vorticity. */
    static const char *const of_theta[] = {"H_DIABATIC", "dtheta_dt_mp", "rt_diabatic_tend",
                                           "depv_dt_mp", "depv_dt_diab", "depv_dt_diab_pv"};
    for (size_t n = 0; n < sizeof of_theta / sizeof *of_theta; n++)
        if (strcmp(which->name, of_theta[n]) == 0)
            return FIELD_TH;
    return strcmp(which->name, "QV_DIABATIC") == 0   ? FIELD_Q
           : strcmp(which->name, "QC_DIABATIC") == 0 ? FIELD_QC
                                                     : FIELD_COUNT;
}

variable *wrf_find_dates(const variable_set *set)
{
    variable *found = find_variable(set, "Times");
    found = found ? found : find_variable(set, "xtime");
    return found && found->coding.type == STORED_CHAR ? found : NULL;
}

double wrf_offset_of(const variable *which, field_id field)
{
    return starts_with(which->name, "T") ? wrf_outputs[field].offset : 0;
}

/* The variable whose dimensions the others are held against. */
static variable *find_model(const variable_set *set)
{
    variable *model = wrf_find_field(set, FIELD_TH);
    if (!model)
        model = wrf_find_moist_theta(set);
    for (field_id field = 0; !model && field < FIELD_COUNT; field++)
        model = wsm5_fields[field].has_levels ? wrf_find_field(set, field) : NULL;
    return model;
}

/* Tools rename dimensions, and some give each variable its own. So the first also counts as time
 * if it is unlimited, or one more than a field of WRF's has otherwise. */
static dimension *find_time(const variable_set *set, const variable *which, const variable *model)
{
    for (int n = 0; n < which->rank; n++) {
        dimension *along = &which->dimensions[n];
        const dimension *models = model ? dimension_on(model, AXIS_TIME) : NULL;
        if (strcasecmp(along->name, "Time") == 0 || strcmp(along->name, "XTIME") == 0 ||
            (models && strcmp(along->name, models->name) == 0))
            return along;
    }
    if (which->rank == 0 || axis_named(which->dimensions->name) != AXIS_TIME)
        return NULL;
    bool is_extra = model && which->rank == 4 && (which == model || model->rank == 4);
    for (field_id field = 0; which->rank == 3 && field < FIELD_COUNT; field++)
        is_extra |= !wsm5_fields[field].has_levels && which == wrf_find_field(set, field);
    return is_extra || which->dimensions->unlimited ? which->dimensions : NULL;
}

static void mark_time(variable_set *set, variable *which, const variable *model)
{
    for (int n = 0; n < which->rank; n++)
        which->dimensions[n].axis = AXIS_I;
    dimension *time = find_time(set, which, model);
    if (!time || time->length == 0 || (!model && time->length > MOST_FOREIGN_TIMES))
        return;
    if (set->time_count == 0)
        set->time_count = time->length;
    if (time->length == set->time_count)
        time->axis = AXIS_TIME;
}

/* Whatever the levels are called, they are the one dimension that the geopotential lacks. */
static void find_levels(const variable_set *set, variable *model)
{
    const variable *faces = wrf_find(set, "PH");
    dimension levels = {.axis = AXIS_K};
    int lacking = 0;
    for (int n = 0; faces && n < model->rank; n++)
        if (!has_dimension(faces, model->dimensions[n].name)) {
            levels.name = model->dimensions[n].name;
            lacking++;
        }
    const bool told = lacking == 1 && spatial_rank(model) > 1;
    assign_axes(model, told ? &(variable){.rank = 1, .dimensions = &levels} : NULL);
}

void wrf_find_axes(variable_set *set)
{
    variable *model = find_model(set);
    set->time_count = 0;
    if (model) {
        mark_time(set, model, model);
        find_levels(set, model);
    }
    for (variable *which = set->variables; which < set->variables + set->count; which++)
        if (which != model) {
            mark_time(set, which, model);
            assign_axes(which, model);
        }
    if (set->time_count == 0)
        set->time_count = 1;
}

void wrf_output_from_state(const wsm5_state *state, field_id field, double offset, void *stored)
{
    const wsm5_state strided = wsm5_with_strides(state);
    const wsm5_precision precision = state->precision;
    const int64_t ni = state->ni, levels = wsm5_fields[field].has_levels ? state->nk : 1;
    for (int64_t k = 0; k < levels; k++)
        for (int64_t j = 0; j < state->nj; j++) {
            const void *row = wsm5_row_of(&strided, field, k, j);
            const int64_t first = (k * state->nj + j) * ni;
            for (int64_t i = 0; i < ni; i++)
                set_real_at(stored, precision, first + i, real_at(row, precision, i) - offset);
        }
}

void wrf_output_to_state(const void *stored, double offset, field_id field, const wsm5_state *state)
{
    const wsm5_precision precision = state->precision;
    const int64_t ni = state->ni, levels = wsm5_fields[field].has_levels ? state->nk : 1;
    for (int64_t k = 0; k < levels; k++)
        for (int64_t j = 0; j < state->nj; j++)
            for (int64_t i = 0; i < ni; i++) {
                const double value = real_at(stored, precision, (k * state->nj + j) * ni + i);
                set_real_at(wsm5_field(state, field), precision, (j * levels + k) * ni + i,
                            offset ? value + offset : value); /* which keeps a zero's sign */
            }
}
