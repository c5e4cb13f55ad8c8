#include "io/wrf_input.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/words.h"
#include "io/large_memory.h"
#include "io/wrf_rules.h"

/* clang-format off */
static const char *const part_names[WRF_PART_COUNT] = {
    "P", "PB", "PH", "PHB", "W", "T", "QVAPOR", "QCLOUD", "QRAIN", "QICE", "QSNOW", "QGRAUP", "QHAIL",
    "QICE2", "QICE3", "QICEC", "QICEP", "QICED", "RAINNC", "SNOWNC", "GRAUPELNC", "HAILNC", "I_RAINNC"};

/* Its zgrid is the height of the faces, and has no base. */
static const char *const mpas_names[WRF_PART_COUNT] = {
    "pressure_p", "pressure_base", "zgrid", NULL, "w", "theta", "qv", "qc", "qr", "qi", "qs", "qg",
    [WRF_RAINNC] = "rainnc", "snownc", "graupelnc", NULL, "i_rainnc"};
/* clang-format on */

/* NULL for what the model never has. */
static const char *name_in(const wrf_input *input, wrf_part part)
{
    return input->is_mpas ? mpas_names[part] : part_names[part];
}

typedef struct name_list {
    char text[NOTE_SIZE / 2];
} name_list;

static void list_name(name_list *list, const char *name)
{
    static const char more[] = " and more";
    const size_t used = strlen(list->text), room = sizeof list->text - used;
    if (strstr(list->text, more))
        return;
    if (strlen(name) + 2 + sizeof more <= room)
        snprintf(list->text + used, room, "%s%s", used ? ", " : "", name);
    else
        snprintf(list->text + used, room, "%s", more);
}

static field_id own_field(wrf_part part)
{
    field_id field = part == WRF_W ? FIELD_W : 0;
    while (part != WRF_W && field < FIELD_COUNT &&
           !(wrf_outputs[field].name && strcmp(wrf_outputs[field].name, part_names[part]) == 0))
        field++;
    return field;
}

/* A species that the scheme lacks goes to the one before it, down to snow. */
field_id wrf_home_of(wrf_part part, wsm5_scheme scheme)
{
    for (;; part = part > WRF_QHAIL ? WRF_QSNOW : part - 1) {
        const field_id home = home_in(scheme, own_field(part));
        if (home != FIELD_COUNT && wsm5_schemes[scheme]->fields.has[home])
            return home;
        if (part <= WRF_QSNOW || part >= WRF_RAINNC)
            return FIELD_COUNT;
    }
}

static bool has_own_field(const wrf_input *input, wrf_part part)
{
    return input->homes[part] != FIELD_COUNT && input->homes[part] == own_field(part);
}

bool wrf_part_is_folded(const wrf_input *input, wrf_part part)
{
    return input->homes[part] != FIELD_COUNT && !has_own_field(input, part);
}

static name_list absent_among(const wrf_input *input, wrf_part first, wrf_part last)
{
    name_list list = {""};
    for (wrf_part part = first; part <= last; part++) {
        const bool is_base = part == WRF_PB || part == WRF_PHB;
        const variable *rest = is_base ? input->variables[part - 1] : NULL;
        const bool in_a_sum = rest && !starts_with(rest->name, name_in(input, part - 1));
        if (name_in(input, part) && !input->variables[part] && !in_a_sum &&
            (part < WRF_FRAME_PARTS || has_own_field(input, part)))
            list_name(&list, name_in(input, part));
    }
    return list;
}

static int64_t levels_of(const wrf_input *input, wrf_part part)
{
    return part >= WRF_RAINNC ? 1 : input->grid.nk + (part >= WRF_PH && part <= WRF_W);
}

size_t wrf_part_bytes(const wrf_input *input, wrf_part part)
{
    return (size_t)(input->grid.ni * input->grid.nj * levels_of(input, part)) *
           real_size(input->arrays[part].precision);
}

/* xwrf replaces a part and its base by their sum. */
static void choose_sum(wrf_input *input, wrf_part part, const char *name)
{
    const variable *sum = find_variable(input->set, name);
    if (sum && !(input->variables[part] && input->variables[part + 1])) {
        input->variables[part] = sum;
        input->variables[part + 1] = NULL;
    }
}

static wsm5_status refuse_missing(const wrf_input *input, wsm5_error *error)
{
    const name_list missing = absent_among(input, WRF_P, WRF_QVAPOR);
    if (!*missing.text)
        return WSM5_OK;
    if (strcmp(missing.text, name_in(input, WRF_W)) == 0)
        return wsm5_fail(error, WSM5_BAD_FILE,
                         "missing variable %s, the vertical wind that scheme %s needs",
                         missing.text, wsm5_scheme_name(input->scheme));
    if (input->is_mpas)
        return wsm5_fail(error, WSM5_BAD_FILE,
                         "missing variable %s; an input from MPAS needs theta, qv, zgrid and "
                         "pressure, or pressure_p and pressure_base",
                         missing.text);
    if (!input->variables[WRF_THETA] && input->variables[WRF_QVAPOR] && wrf_find(input->set, "T"))
        return wsm5_fail(error, WSM5_BAD_FILE,
                         "by its attributes, T is not WRF's potential temperature less 300 K");
    return wsm5_fail(error, WSM5_BAD_FILE,
                     "missing variable %s; an input needs T or THM, P, PB, PH, PHB and QVAPOR",
                     missing.text);
}

static wsm5_status check_form(const variable *which, wsm5_error *error)
{
    if (!holds_numbers(&which->coding))
        return wsm5_fail(error, WSM5_BAD_FILE, "%s does not hold numbers", which->name);
    for (int n = 0; n < which->rank; n++) {
        const dimension *along = &which->dimensions[n];
        if (along->length == 0)
            return wsm5_fail(error, WSM5_BAD_FILE, "%s is empty: its dimension %s has length 0",
                             which->name, along->name);
        if (along->length >= INT32_MAX)
            return wsm5_fail(error, WSM5_BAD_FILE,
                             "%s claims an impossibly large grid: %s is %" PRId64, which->name,
                             along->name, along->length);
    }
    const dimension *extra = dimension_on(which, AXIS_K + 1);
    if (!extra)
        return WSM5_OK;
    return wsm5_fail(error, WSM5_BAD_FILE,
                     "%s has the dimension %s, which is none of the times, levels, rows and "
                     "columns of the other variables",
                     which->name, extra->name);
}

static wsm5_status check_shape(const wrf_input *input, wrf_part part, wsm5_error *error)
{
    const variable *which = input->variables[part];
    WSM5_TRY(check_form(which, error));
    const extents has = extents_of(which), grid = input->grid;
    if (has.ni == grid.ni && has.nj == grid.nj && has.nk == levels_of(input, part))
        return WSM5_OK;
    return wsm5_fail(error, WSM5_BAD_FILE,
                     "%s has %" PRId64 " x %" PRId64 " columns and %" PRId64
                     " levels, but to go with %s it needs %" PRId64 " x %" PRId64 " and %" PRId64,
                     which->name, has.ni, has.nj, has.nk, input->variables[WRF_THETA]->name,
                     grid.ni, grid.nj, levels_of(input, part));
}

wsm5_status wrf_input_choose(const variable_set *set, wsm5_scheme scheme, wrf_input *input,
                             wsm5_error *error)
{
    *input = (wrf_input){.set = set, .scheme = scheme};
    for (int n = 0; n < set->count && !find_variable(set, "QVAPOR"); n++)
        input->is_mpas |= has_dimension(&set->variables[n], "nCells");
    const variable **chosen = input->variables;
    for (wrf_part part = 0; part < WRF_PART_COUNT; part++) {
        const char *name = name_in(input, part);
        input->homes[part] = wrf_home_of(part, scheme);
        if (name && ((part < WRF_RAINNC && part != WRF_W) || input->homes[part] != FIELD_COUNT))
            chosen[part] =
                part == WRF_PH || part == WRF_W ? wrf_find(set, name) : find_variable(set, name);
    }
    chosen[WRF_BUCKETS] =
        set->bucket_mm > 0 ? find_variable(set, name_in(input, WRF_BUCKETS)) : NULL;
    chosen[WRF_THETA] = wrf_find_field(set, FIELD_TH);
    input->from_thm = !chosen[WRF_THETA];
    *(input->from_thm ? &chosen[WRF_THETA] : &input->second_theta) = wrf_find_moist_theta(set);
    choose_sum(input, WRF_P, input->is_mpas ? "pressure" : "air_pressure");
    choose_sum(input, WRF_PH, "geopotential");
    WSM5_TRY(refuse_missing(input, error));

    WSM5_TRY(check_form(chosen[WRF_THETA], error));
    const extents grid = input->grid = extents_of(chosen[WRF_THETA]);
    const extents second = input->second_theta ? extents_of(input->second_theta) : (extents){0};
    if (memcmp(&second, &grid, sizeof grid) != 0 || !holds_numbers(&input->second_theta->coding))
        input->second_theta = NULL;
    double bytes = 0;
    for (wrf_part part = 0; part < WRF_PART_COUNT; part++)
        if (chosen[part]) {
            WSM5_TRY(check_shape(input, part, error));
            const bool wide =
                chosen[part]->coding.type == STORED_DOUBLE || (input->is_mpas && part == WRF_PH);
            input->arrays[part].precision = wide ? WSM5_DOUBLE : WSM5_SINGLE;
            bytes += cells_in(chosen[part]) * (double)real_size(input->arrays[part].precision);
        }
    return check_memory_for(&(wsm5_state){.ni = grid.ni, .nk = grid.nk, .nj = grid.nj}, bytes,
                            error);
}

static wsm5_status refuse_value(const wrf_input *input, wrf_part part, int64_t index,
                                wsm5_error *error)
{
    const variable *which = input->variables[part];
    const double value = real_at(input->arrays[part].data, input->arrays[part].precision, index);
    const char *what = isnan(value) ? "NaN or a fill value" : "an infinity";
    if (is_mask(value))
        what = isfinite(which->coding.least) || isfinite(which->coding.most)
                   ? "a fill value, or one outside its valid range,"
                   : "a fill value";
    const extents grid = input->grid;
    const int64_t i = index % grid.ni + 1, j = index / grid.ni % grid.nj + 1;
    if (part >= WRF_RAINNC)
        return wsm5_fail(error, WSM5_BAD_VALUE,
                         "%s holds %s at (i, j) = (%" PRId64 ", %" PRId64 ")", which->name, what, i,
                         j);
    return wsm5_fail(error, WSM5_BAD_VALUE,
                     "%s holds %s at (i, k, j) = (%" PRId64 ", %" PRId64 ", %" PRId64 ")",
                     which->name, what, i, index / (grid.ni * grid.nj) + 1, j);
}

static wsm5_status read_part(wrf_input *input, wrf_part part, int64_t time, wsm5_error *error)
{
    const variable *which = input->variables[part];
    wrf_array *array = &input->arrays[part];
    if (!array->data)
        array->data = allocate_large(wrf_part_bytes(input, part));
    if (!array->data)
        return wsm5_fail(error, WSM5_OUT_OF_MEMORY, "out of memory for %s", which->name);
    decoding found;
    WSM5_TRY(read_variable(input->set, which, time, array->precision, array->data, &found, error));
    for (size_t n = 0;
         input->is_mpas && part == WRF_PH && n < wrf_part_bytes(input, part) / sizeof(double); n++)
        ((double *)array->data)[n] *= wsm5_wrf_constants()->g;
    return found.first_not_finite < 0 ? WSM5_OK
                                      : refuse_value(input, part, found.first_not_finite, error);
}

/* WRF 4 steps from THM, and after a restart 4.0 writes T as 0. */
static wsm5_status settle_theta(wrf_input *input, int64_t time, wsm5_error *error)
{
    const variable *thm = input->second_theta;
    void *values = allocate_large(wrf_part_bytes(input, WRF_THETA));
    if (!values)
        return wsm5_fail(error, WSM5_OUT_OF_MEMORY, "out of memory for %s", thm->name);
    const wsm5_status status = read_variable(
        input->set, thm, time, input->arrays[WRF_THETA].precision, values, &(decoding){0}, error);
    const theta_finding found =
        status == WSM5_OK ? wrf_hold_against_thm(input, values) : THETAS_FIT;
    free(values);
    if (found == THETAS_DIFFER)
        return wsm5_fail(
            error, WSM5_BAD_VALUE,
            "%s and %s are over 1 K apart in most cells; if only one was changed, drop "
            "the other",
            input->variables[WRF_THETA]->name, thm->name);
    if (found == THETAS_FIT)
        return status;
    input->variables[WRF_THETA] = thm;
    input->from_thm = true;
    return read_part(input, WRF_THETA, time, error);
}

/* WRF's water begins with Q, as do its numbers of drops and its turbulence, in other units. */
static bool holds_water(const variable *which, const extents *grid)
{
    const extents has = extents_of(which);
    if (which->name[0] != 'Q' || has.ni != grid->ni || has.nj != grid->nj || has.nk != grid->nk)
        return false;
    const char *units = which->units + strspn(which->units, " ");
    if (!*units)
        return which->name[1] != 'N' && !starts_with(which->name, "QKE");
    return strcmp(units, "kg kg-1") == 0 || strcmp(units, "kg/kg") == 0 ||
           strcmp(units, "kg kg(-1)") == 0;
}

static void note_folded(const wrf_input *input, wrf_part part, dataset *data)
{
    const field_id home = input->homes[part], own = own_field(part);
    int apart = 0;
    while (apart < SCHEME_COUNT && (own == FIELD_COUNT || !wsm5_schemes[apart]->fields.has[own]))
        apart++;
    dataset_note(data,
                 apart < SCHEME_COUNT ? "%s is added to %s; --scheme %s keeps it apart"
                                      : "%s is added to %s",
                 name_in(input, part), wsm5_fields[home].meaning, wsm5_scheme_name(apart));
}

static void note_water(const wrf_input *input, dataset *data)
{
    const variable_set *set = input->set;
    const bool wsm3 = wrf_splits_by_phase(input);
    if (wsm3)
        dataset_note(data, "MP_PHYSICS is 3 (WSM3): QCLOUD and QRAIN are taken as ice and snow at "
                           "273.15 K and below; --scheme wsm3 takes them as they are");
    const name_list absent = absent_among(input, WRF_QCLOUD, wsm3 ? WRF_QRAIN : WRF_QHAIL);
    if (*absent.text)
        dataset_note(data, "no %s: taken as 0", absent.text);
    for (wrf_part part = WRF_QCLOUD; part < WRF_RAINNC; part++)
        if (input->variables[part] && wrf_part_is_folded(input, part))
            note_folded(input, part, data);
    const bool one_kind_of_ice = set->mp_physics == 5 || set->mp_physics >= 50;
    if (one_kind_of_ice && input->variables[WRF_QICE] && !input->variables[WRF_QSNOW])
        dataset_note(data,
                     "MP_PHYSICS is %g, whose QICE holds snow too: all of it is taken as "
                     "cloud ice",
                     set->mp_physics);

    name_list left_out = {""};
    for (const variable *which = set->variables; which < set->variables + set->count; which++) {
        bool used = false;
        for (wrf_part part = 0; part < WRF_PART_COUNT; part++)
            used |= which == input->variables[part];
        if (!used && holds_water(which, &input->grid))
            list_name(&left_out, which->name);
    }
    if (*left_out.text)
        dataset_note(data, "the water in %s is left out", left_out.text);
}

static void note_assumptions(const wrf_input *input, dataset *data)
{
    if (input->from_thm && !input->is_mpas)
        dataset_note(data, "%s: %s is taken as the %s",
                     input->second_theta ? "T is 0 throughout" : "no T",
                     input->variables[WRF_THETA]->name,
                     input->set->use_theta_m == 1 ? "moist theta, since USE_THETA_M is 1"
                                                  : "dry theta, since USE_THETA_M is not 1");
    note_water(input, data);
    const name_list totals = absent_among(input, WRF_RAINNC, WRF_BUCKETS - 1);
    if (*totals.text)
        dataset_note(data, "no %s: taken as 0", totals.text);
    if (input->is_mpas) /* which has buckets whether or not it fills them */
        return;
    if (input->variables[WRF_BUCKETS])
        dataset_note(data, "I_RAINNC buckets of %g mm are added to RAINNC", input->set->bucket_mm);
    else if (input->set->bucket_mm > 0)
        dataset_note(data, "BUCKET_MM is %g, but there is no I_RAINNC: taken as 0",
                     input->set->bucket_mm);
}

wsm5_status wrf_input_read(const wrf_input *input, int64_t time, wsm5_precision precision,
                           int threads, dataset *data, wsm5_error *error)
{
    const extents grid = input->grid;
    *data = (dataset){0};
    wrf_input read = *input;
    wsm5_status status = check_time(input->set, time, error);
    for (wrf_part part = 0; status == WSM5_OK && part < WRF_PART_COUNT; part++)
        if (input->variables[part])
            status = read_part(&read, part, time, error);
    if (status == WSM5_OK && input->second_theta)
        status = settle_theta(&read, time, error);
    if (status == WSM5_OK)
        status = dataset_create(DATASET_INPUT, input->scheme, precision, grid.ni, grid.nk, grid.nj,
                                data, error);
    if (status == WSM5_OK) {
        data->delt = precision == WSM5_SINGLE ? (float)input->set->dt : input->set->dt;
        data->time = time;
        data->time_count = input->set->time_count;
        wrf_derive_state(&read, &data->state, threads);
        note_assumptions(&read, data);
    }
    for (wrf_part part = 0; part < WRF_PART_COUNT; part++)
        if (!input->arrays[part].data)
            free(read.arrays[part].data);
    return status;
}
