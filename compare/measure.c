/* Every matched variable at one time: how each is judged, and what it measures. */
#include "compare/parts.h"

#include <float.h>
#include <inttypes.h>

typedef struct measurement {
    pairing *files;
    echoes *heard;
    wsm5_comparison *comparison;
    bool *off_columns;
} measurement;

/* Equal fields are not equal inputs if the step or the constants that it uses differ. */
static wsm5_status check_same_scalars(const dataset *a, const dataset *b, wsm5_tolerance tolerance,
                                      wsm5_error *error)
{
#define AS_PAIR(name) {#name, a->constants.name, b->constants.name},
    const struct {
        const char *name;
        double a, b;
    } scalars[] = {{"delt", a->delt, b->delt}, AS_PAIR(qmin) FOR_EACH_CONSTANT(AS_PAIR)};
    const cell_rule rule = wsm5_cell_rule(FIELD_P, tolerance);
    const bool in_double = a->state.precision == WSM5_DOUBLE && b->state.precision == WSM5_DOUBLE;
    for (size_t n = 0; n < sizeof scalars / sizeof *scalars; n++) {
        const double one = in_double ? scalars[n].a : (float)scalars[n].a;
        const double other = in_double ? scalars[n].b : (float)scalars[n].b;
        if (cell_is_off(&rule, one, other))
            return wsm5_fail(error, WSM5_BAD_ARGUMENT, "different %s: %.9g against %.9g",
                             scalars[n].name, one, other);
    }
    return WSM5_OK;
}

static wsm5_status check_our_shapes(const match *pair, int of, wsm5_error *error)
{
    if (!pair->in[of] || match_has_one_shape(pair, of))
        return WSM5_OK;
    const extents one = extents_of(pair->in[of]), other = extents_of(pair->in[REFERENCE]);
    return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                     "different shapes: the %s has %" PRId64 " x %" PRId64 " columns of %" PRId64
                     " levels, the reference %" PRId64 " x %" PRId64 " of %" PRId64 ", in %s",
                     side_name(of), one.ni, one.nj, one.nk, other.ni, other.nj, other.nk,
                     pair->name);
}

static wsm5_status check_not_empty(const variable *which, wsm5_error *error)
{
    for (int n = 0; n < which->rank; n++)
        if (which->dimensions[n].length == 0)
            return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                             "nothing to compare: %s is empty, as its dimension %s has length 0",
                             which->name, which->dimensions[n].name);
    return WSM5_OK;
}

static wsm5_status find_grid(const pairing *files, wsm5_comparison *comparison, wsm5_error *error)
{
    const variable *model = NULL;
    for (const match *pair = files->matches; pair < files->matches + files->match_count; pair++) {
        const variable *which = pair->in[REFERENCE];
        const bool ours = pair->field != FIELD_COUNT;
        if (!is_in_both(pair))
            continue;
        for (int of = 0; ours && of < files->side_count; of++)
            WSM5_TRY(check_our_shapes(pair, of, error));
        if (match_has_one_shape(pair, RESULT))
            WSM5_TRY(check_not_empty(which, error));
        if (!model || ours > comparison->has_grid ||
            (ours == comparison->has_grid && cells_in(which) > cells_in(model))) {
            model = which;
            comparison->has_grid = ours;
        }
    }
    if (!model)
        return wsm5_fail(
            error, WSM5_BAD_ARGUMENT,
            "nothing to compare: the result and the reference have no field in common");
    const extents grid = extents_of(model);
    const wsm5_state *state = files->sides[REFERENCE].state;
    comparison->ni = grid.ni;
    comparison->nj = grid.nj;
    comparison->nk = state ? state->nk : grid.nk;
    return WSM5_OK;
}

static bool holds_integers(const variable *which)
{
    const value_coding *coding = &which->coding;
    return coding->type != STORED_FLOAT && coding->type != STORED_DOUBLE && !is_packed(coding);
}

static bool lies_on_columns(const wsm5_comparison *comparison, const variable *which)
{
    const extents has = extents_of(which);
    return comparison->has_grid && has.ni == comparison->ni && has.nj == comparison->nj;
}

static place_text units_in_words(const variable *which)
{
    place_text words;
    snprintf(words.text, sizeof words.text, "%.95s", which->units);
    return words;
}

static void find_unlikeness(const pairing *files, const match *pair, field_comparison *found)
{
    found->other_shape = !match_has_one_shape(pair, RESULT);
    found->other_meaning = !found->other_shape && !match_has_one_meaning(files, pair, RESULT);
    for (int of = 0; !was_measured(found) && of < SIDES; of++)
        *(of == RESULT ? &found->worst_at : &found->broken_at) =
            found->other_shape ? by_dimensions(pair->in[of], NULL) : units_in_words(pair->in[of]);
}

static void describe(const measurement *job, const match *pair, field_comparison *found)
{
    const variable *which = variable_of(pair);
    const bool ours = pair->field != FIELD_COUNT;
    *found = (field_comparison){.field = pair->field,
                                .has_levels = dimension_on(which, AXIS_K) ||
                                              (ours && wsm5_fields[pair->field].has_levels),
                                .is_text = !holds_numbers(&which->coding),
                                .presence = !pair->in[RESULT]     ? ONLY_IN_REFERENCE
                                            : pair->in[REFERENCE] ? IN_BOTH
                                                                  : ONLY_IN_RESULT,
                                .rule = rule_within(INFINITY, 0),
                                .digits = NAN,
                                .spacing = DBL_EPSILON};
    snprintf(found->name, sizeof found->name, "%s", pair->name);
    snprintf(found->units, sizeof found->units, "%s",
             ours ? wsm5_fields[pair->field].units : which->units);
    bool is_fixed =
        found->is_text; /* integers, such as the index of a level, may follow the weather */
    for (int of = 0; of < job->files->side_count; of++) {
        const variable *there = pair->in[of];
        if (!there)
            continue;
        is_fixed |= !ours && there->is_coordinate;
        found->is_label |= is_fixed || (!ours && holds_integers(there));
        if (there->coding.type == STORED_FLOAT || is_packed(&there->coding))
            found->spacing = FLT_EPSILON;
    }
    if (is_in_both(pair))
        find_unlikeness(job->files, pair, found);
    found->judge = job->comparison->by_yardstick && !is_fixed        ? BY_DRIFT
                   : ours && lies_on_columns(job->comparison, which) ? BY_COLUMNS
                                                                     : BY_CELLS;
}

/* Where one of our fields has jumped, so has what the model derives from it. */
static wsm5_status follow_jumps(const measurement *job, const view_pair *views,
                                const field_comparison *blank, double range,
                                field_comparison *found, wsm5_error *error)
{
    view_pair elsewhere = *views;
    elsewhere.waived = job->off_columns;
    field_comparison rest = *blank;
    WSM5_TRY(scan_pair(&elsewhere, &rest, NULL, error));
    if (rest.cells_off == 0 && found->largest_error <= range)
        found->judge = BY_COLUMNS;
    return WSM5_OK;
}

static wsm5_status scan_with_scale(const measurement *job, const match *pair,
                                   const view_pair *views, field_comparison blank,
                                   field_comparison *found, wsm5_error *error)
{
    const double range = add_scale(job->files, views, &blank.rule);
    *found = blank;
    WSM5_TRY(scan_pair(views, found, NULL, error));
    if (is_coarse(job->files) && found->cells_off > 0 &&
        lies_on_columns(job->comparison, pair->in[REFERENCE]))
        return follow_jumps(job, views, &blank, range, found, error);
    return WSM5_OK;
}

static wsm5_status measure_field(const measurement *job, const match *pair, field_comparison *found,
                                 wsm5_error *error)
{
    pairing *files = job->files;
    view_pair views;
    bool lost_apart;
    WSM5_TRY(pairing_load_both(files, pair, &views, &lost_apart, error));
    found->rule = rule_for(files, pair, found);
    const field_comparison blank = *found;
    WSM5_TRY(scan_pair(&views, found, found->judge == BY_COLUMNS ? job->off_columns : NULL, error));
    if (found->field != FIELD_COUNT && found->judge != BY_DRIFT)
        inspect_jumps(&views, job->comparison->tolerance, found);
    else if (found->cells_off > 0 && lacks_scale(files, found))
        WSM5_TRY(scan_with_scale(job, pair, &views, blank, found, error));
    found->beyond_double = lost_apart && found->identical;
    found->identical &= !lost_apart;
    if (job->comparison->by_yardstick)
        WSM5_TRY(measure_noise(files, pair, views, &blank, job->heard, found, error));
    found->worst_at = place_of(pair, found, found->worst_cell);
    found->broken_at = place_of(pair, found, found->first_broken);
    found->flawed_at = place_of(pair, found, found->flawed_cell);
    return WSM5_OK;
}

static bool holds_at_every_time(const pairing *files, const match *pair)
{
    for (int of = 0; of < files->side_count; of++)
        if (pair->in[of] && dimension_on(pair->in[of], AXIS_TIME))
            return false;
    return pair->field == FIELD_COUNT;
}

/* A pass must rest on the weightiest kind of variable that there is: our fields, then what changes
 * with time, then other numbers, and last labels. */
static wsm5_status check_any_judged(const measurement *job, wsm5_error *error)
{
    int most_there = -1, most_judged = -1;
    const char *name = "";
    for (int n = 0; n < job->comparison->field_count; n++) {
        const field_comparison *found = &job->comparison->fields[n];
        if (wsm5_field_fails(found))
            return WSM5_OK;
        const bool changes = !holds_at_every_time(job->files, &job->files->matches[n]);
        const int weight = found->is_text    ? 0
                           : found->is_label ? 1
                                             : 2 + changes + (found->field != FIELD_COUNT);
        name = weight > most_there ? found->name : name;
        most_there = weight > most_there ? weight : most_there;
        most_judged = weight > most_judged && found->cells > 0 ? weight : most_judged;
    }
    if (most_judged == most_there)
        return WSM5_OK;
    return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                     "nothing to compare: all that would be judged is masked, such as %s",
                     wsm5_phrase("%s", name).text);
}

static wsm5_status measure_fields(const measurement *job, const wsm5_comparison *earlier,
                                  wsm5_error *error)
{
    for (int n = 0; n < job->files->match_count; n++) {
        const match *pair = &job->files->matches[n];
        field_comparison *found = &job->comparison->fields[n];
        describe(job, pair, found);
        if (earlier && holds_at_every_time(job->files, pair))
            *found = earlier->fields[n];
        else if (was_measured(found))
            WSM5_TRY(measure_field(job, pair, found, error));
    }
    return check_any_judged(job, error);
}

wsm5_status measure_time(pairing *files, const wsm5_comparison *earlier, echoes *heard,
                         wsm5_comparison *comparison, wsm5_error *error)
{
    const wsm5_tolerance tolerance = files->request->tolerance;
    *comparison = (wsm5_comparison){.tolerance = tolerance,
                                    .by_yardstick = files->side_count > SIDES,
                                    .left_in_both = files->left_in_both,
                                    .left_in_one = files->left_in_one};
    WSM5_TRY(find_grid(files, comparison, error));
    if (files->as_inputs)
        WSM5_TRY(check_same_scalars(&files->sides[RESULT].data, &files->sides[REFERENCE].data,
                                    tolerance, error));
    POOL_ROOM(&comparison->memory, comparison->fields, files->match_count);
    POOL_ROOM(&comparison->memory, comparison->worst_first, files->match_count);
    comparison->field_count = files->match_count;

    const bool by_columns = comparison->has_grid && !comparison->by_yardstick;
    const double columns = by_columns ? (double)comparison->ni * (double)comparison->nj : 0;
    POOL_ROOM(&files->memory, files->off_columns, fmin(columns, 1e18));
    const measurement job = {files, heard, comparison,
                             memset(files->off_columns, 0, (size_t)columns)};
    const wsm5_status status = measure_fields(&job, earlier, error);
    if (by_columns)
        inspect_off_columns(comparison, job.off_columns);
    return status;
}
