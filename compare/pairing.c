#include "compare/pairing.h"

#include <stdlib.h>

#include "compare/parts.h"
#include "io/units.h"

bool match_has_one_shape(const match *pair, int of)
{
    for (int axis = AXIS_I; axis <= MOST_DIMENSIONS + AXIS_K; axis++) {
        const dimension *one = dimension_on(pair->in[of], axis);
        const dimension *other = dimension_on(pair->in[REFERENCE], axis);
        if ((one ? one->length : 1) != (other ? other->length : 1))
            return false;
    }
    return holds_numbers(&pair->in[of]->coding) == holds_numbers(&pair->in[REFERENCE]->coding);
}

bool match_has_one_meaning(const pairing *files, const match *pair, int of)
{
    const bool is_theta = pair->field == FIELD_TH && !pair->is_spare;
    if (is_theta && !files->sides[of].fields[FIELD_TH] != !files->sides[REFERENCE].fields[FIELD_TH])
        return false;
    return same_units(pair->in[of]->units, pair->in[REFERENCE]->units);
}

static bool *claim_on(const pairing *files, int of, const variable *which)
{
    return &files->claimed[of][which - files->sides[of].netcdf.set.variables];
}

static wsm5_status add_match(pairing *files, match pair, wsm5_error *error)
{
    if (!variable_of(&pair))
        return WSM5_OK;
    files->shares_ours |= pair.field != FIELD_COUNT && is_in_both(&pair);
    const bool as_state = pair.field != FIELD_COUNT && !pair.is_spare &&
                          (files->sides[RESULT].state || files->sides[REFERENCE].state);
    pair.name = as_state ? wsm5_fields[pair.field].name : variable_of(&pair)->name;
    for (int of = 0; of < files->side_count; of++) {
        if (!pair.in[of] || is_in_state(pair.in[of]))
            continue;
        if (of < SIDES)
            *claim_on(files, of, pair.in[of]) = true;
        if (of != REFERENCE && pair.in[REFERENCE] && !files->as_inputs)
            assign_axes(pair.in[of], pair.in[REFERENCE]);
    }
    const omission why = reason_to_omit(files, &pair);
    if (why == NOT_OMITTED) {
        POOL_ROOM(&files->memory, files->matches, files->match_count + 1);
        files->matches[files->match_count++] = pair;
        return WSM5_OK;
    }
    *(is_in_both(&pair) ? &files->left_in_both : &files->left_in_one) += why != COUNTED_ELSEWHERE;
    return scope_leave_out(files->chosen, pair.name, why, error);
}

/* Where one side is known to hold the field, WRF's name for it is enough on the others. */
static match match_ours(const pairing *files, field_id field)
{
    const char *name = wrf_outputs[field].name;
    const bool is_known =
        files->sides[RESULT].fields[field] || files->sides[REFERENCE].fields[field];
    match pair = {.field = field};
    for (int of = 0; is_known && of < files->side_count; of++) {
        const side *from = &files->sides[of];
        variable *named = name && !from->state ? find_variable(&from->netcdf.set, name) : NULL;
        pair.in[of] = from->fields[field]     ? from->fields[field]
                      : could_be_field(named) ? named
                                              : NULL;
    }
    return pair;
}

static match match_moist_theta(const pairing *files)
{
    const match dry = match_ours(files, FIELD_TH);
    match pair = {.field = FIELD_TH, .is_spare = variable_of(&dry)};
    for (int of = 0; !files->as_inputs && of < files->side_count; of++) {
        variable *which = wrf_find_moist_theta(&files->sides[of].netcdf.set);
        pair.in[of] = could_be_field(which) ? which : NULL;
    }
    return pair;
}

static match match_by_name(pairing *files, const char *name)
{
    match pair = {.field = FIELD_COUNT};
    for (int of = 0; of < files->side_count; of++) {
        variable *which = find_variable(&files->sides[of].netcdf.set, name);
        pair.in[of] = which && of < SIDES && *claim_on(files, of, which) ? NULL : which;
    }
    return pair;
}

static wsm5_status match_variables(pairing *files, wsm5_error *error)
{
    for (int of = 0; of < SIDES; of++)
        POOL_ROOM(&files->memory, files->claimed[of], files->sides[of].netcdf.set.count);
    for (field_id field = 0; field < FIELD_COUNT; field++)
        WSM5_TRY(add_match(files, match_ours(files, field), error));
    WSM5_TRY(add_match(files, match_moist_theta(files), error));
    for (int of = REFERENCE; of >= RESULT; of--) {
        const variable_set *set = &files->sides[of].netcdf.set;
        for (int n = 0; n < set->count; n++)
            WSM5_TRY(add_match(files, match_by_name(files, set->variables[n].name), error));
    }
    return WSM5_OK;
}

/* A wrfout as an input keeps a species apart where the other side does. */
static wsm5_scheme scheme_of_inputs(const pairing *files)
{
    field_set apart = {0};
    bool any_has_input = false;
    for (int of = 0; of < files->side_count; of++)
        any_has_input |= files->sides[of].data.state.th != NULL;
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        bool any_holds_it = false, all_store_it = true;
        for (int of = 0; of < files->side_count; of++) {
            any_holds_it |= wsm5_field(&files->sides[of].data.state, field) != NULL;
            all_store_it &= wrf_find_field(&files->sides[of].netcdf.set, field) != NULL;
        }
        /* Wrfouts alone are read with at least the usual species, so that they need no more. */
        const bool is_usual = !any_has_input && wsm5_schemes[WSM5_SCHEME_WRF4]->fields.has[field];
        apart.has[field] = is_species(field) && (any_holds_it || all_store_it || is_usual);
    }
    return wsm5_scheme_for(apart);
}

static wsm5_status settle_inputs(pairing *files, bool in_folders, wsm5_error *error)
{
    int inputs = 0, first = 0;
    for (int of = files->side_count - 1; of >= 0; of--)
        if (files->sides[of].data.source && files->sides[of].data.kind == DATASET_INPUT) {
            inputs++;
            first = of;
        }
    files->as_inputs = files->request->as_inputs || (in_folders && inputs == files->side_count);
    if (files->as_inputs || inputs == 0)
        return WSM5_OK;
    return wsm5_fail(error, WSM5_BAD_FILE,
                     "%s is an input snapshot, but the %s must be an output; run a driver on it "
                     "first, or compare two inputs with --inputs",
                     files->sides[first].path, side_name(first));
}

wsm5_status pairing_open(const file_request *request, scope *chosen, const char *const *paths,
                         bool in_folders, pairing *files, wsm5_error *error)
{
    *files =
        (pairing){request, chosen, SIDES + request->yardstick_count, .plan.memory = &files->memory};
    side *sides = files->sides;
    for (int of = 0; of < files->side_count; of++)
        WSM5_TRY(request->states[of]
                     ? side_borrow(request->states[of], side_name(of), &sides[of], error)
                     : side_open(paths[of], request->as_inputs, &sides[of], error));
    WSM5_TRY(settle_inputs(files, in_folders, error));
    WSM5_TRY(pair_times(sides, files->side_count, request->time, chosen, &files->plan, error));
    if (files->plan.count == 0)
        return WSM5_OK;
    files->scheme = scheme_of_inputs(files);
    WSM5_TRY(pairing_seek(files, files->plan.times, error));
    for (int of = 0; of < files->side_count; of++) {
        side_describe(&sides[of], request->fields ? *request->fields : wsm5_fields_with(ALL_ROLES));
        if (of < SIDES && sides[of].state && sides[of].format == FORMAT_NETCDF)
            WSM5_TRY(
                wrf_input_choose(&sides[of].netcdf.set, files->scheme, &files->inputs[of], error));
    }
    return match_variables(files, error);
}

void pairing_close(pairing *files)
{
    for (int of = 0; of < files->side_count; of++)
        side_close(&files->sides[of]);
    for (int of = 0; of < SIDES; of++)
        free(files->rooms[of].memory);
    pool_free(&files->memory);
    memset(files, 0, sizeof *files);
}

wsm5_status pairing_seek(pairing *files, const paired_time *time, wsm5_error *error)
{
    for (int of = 0; of < files->side_count; of++)
        WSM5_TRY(side_seek(&files->sides[of], time->in[of], files->scheme, error));
    return WSM5_OK;
}

/* T stays as it is stored, unless another side has the whole temperature. */
wsm5_status pairing_load(pairing *files, const match *pair, int of, loaded *values,
                         wsm5_error *error)
{
    double offset = 0;
    for (int other = 0; other < files->side_count; other++)
        if (pair->in[other] && offset_of(pair->in[other], pair->field) == 0)
            offset = offset_of(pair->in[of], pair->field);
    return side_load(&files->sides[of], pair->in[of], offset, &files->rooms[of == REFERENCE],
                     values, error);
}

static wsm5_status load_views(pairing *files, const match *pair, view_pair *views, bool *lost_apart,
                              wsm5_error *error)
{
    loaded result, reference;
    WSM5_TRY(pairing_load(files, pair, RESULT, &result, error));
    WSM5_TRY(pairing_load(files, pair, REFERENCE, &reference, error));
    views->result = result.view;
    views->reference = reference.view;
    if (lost_apart)
        *lost_apart = result.lost != reference.lost;
    return WSM5_OK;
}

static wsm5_status waive_dry_columns(pairing *files, const match *share, view_pair *views,
                                     wsm5_error *error)
{
    const double least = wsm5_least_judged_fall(files->request->tolerance);
    const match fall = match_ours(files, FIELD_RAINNCV);
    if (least == 0 || files->side_count > SIDES || !is_in_both(&fall) ||
        !match_has_one_shape(&fall, RESULT) ||
        !match_has_one_shape(&(match){.in = {fall.in[REFERENCE], share->in[REFERENCE]}}, RESULT))
        return WSM5_OK;
    WSM5_TRY(load_views(files, &fall, views, NULL, error));
    const int64_t ni = views->result.ni, columns = ni * views->result.nj;
    POOL_ROOM(&files->memory, files->waived, columns);
    views->waived = files->waived;
    for (int64_t n = 0; n < columns; n++)
        files->waived[n] = fabs(view_at(&views->result, n % ni, 0, n / ni)) < least &&
                           fabs(view_at(&views->reference, n % ni, 0, n / ni)) < least;
    return WSM5_OK;
}

wsm5_status pairing_load_both(pairing *files, const match *pair, view_pair *views, bool *lost_apart,
                              wsm5_error *error)
{
    *views = (view_pair){.equal_nan = files->request->equal_nan};
    if (pair->field == FIELD_SR)
        WSM5_TRY(waive_dry_columns(files, pair, views, error));
    return load_views(files, pair, views, lost_apart, error);
}
