/* The only reasons for which a variable is not judged. */
#include "compare/parts.h"

#include <strings.h>

#include "compare/wording.h"
#include "io/units.h"

/* By a file's name for it, by ours or by WRF's. */
static bool is_listed(const name_set *set, const match *pair)
{
    bool found = false;
    for (int of = 0; of < SIDES; of++)
        found |= pair->in[of] && names_hold(set, pair->in[of]->name);
    if (pair->field != FIELD_COUNT && !pair->is_spare) {
        found |= names_hold(set, wsm5_fields[pair->field].name);
        found |= names_hold(set, wrf_outputs[pair->field].name);
    }
    return found;
}

/* What a count of buckets belongs to. It is in neither side for any other variable. */
static match total_of(const pairing *files, const match *count)
{
    match total = {.field = FIELD_COUNT};
    for (int of = 0; of < SIDES; of++) {
        const variable *which = count->in[of];
        variable *named = which && strncasecmp(which->name, "I_", 2) == 0
                              ? find_variable(&files->sides[of].netcdf.set, which->name + 2)
                              : NULL;
        total.in[of] = named && named->buckets == which ? named : NULL;
        if (total.in[of] && total.in[of] == files->sides[of].fields[FIELD_RAIN])
            total.field = FIELD_RAIN;
    }
    return total;
}

static bool tells_time(const variable *which)
{
    return counts_from_epoch(which->units) || strcmp(which->name, "Times") == 0 ||
           strcasecmp(which->name, "time") == 0 || strcasecmp(which->name, "xtime") == 0;
}

/* Whatever else is chosen, the times must be the same ones. */
static bool stands_for_dates(const pairing *files, const match *pair)
{
    return !files->plan.by_date && is_in_both(pair) && tells_time(variable_of(pair));
}

/* The species that a driver would add to another are also compared as they are stored. */
static omission omission_from_input(const pairing *files, const match *pair)
{
    omission why = NOT_READ;
    for (int of = 0; of < SIDES; of++)
        for (wrf_part part = 0; pair->in[of] && part < WRF_PART_COUNT; part++)
            if (pair->in[of] == files->inputs[of].variables[part])
                why =
                    wrf_part_is_folded(&files->inputs[of], part) ? NOT_OMITTED : COUNTED_ELSEWHERE;
    const side *lacking = &files->sides[pair->in[RESULT] ? REFERENCE : RESULT];
    return why == NOT_OMITTED && !is_in_both(pair) && !is_models_file(lacking) ? COUNTED_ELSEWHERE
                                                                               : why;
}

/* Whether a file of ours that has these fields would hold that one too. */
static bool belongs_with(const side *ours, field_id field, wsm5_scheme scheme)
{
    for (dataset_kind kind = DATASET_OUTPUT; kind < DATASET_KINDS; kind++) {
        field_set usual = fields_of_kind(kind, scheme);
        if (kind == DATASET_RATES && field != FIELD_HEATING)
            usual = wsm5_fields_with(ROLE_RATE);
        for (field_id held = 0; usual.has[field] && held < FIELD_COUNT; held++)
            if (ours->fields[held] && usual.has[held] && held != FIELD_HEATING)
                return true;
    }
    return false;
}

static bool is_only_read(const variable *which)
{
    return strstr(" P PB PH PHB W ", wsm5_phrase(" %s ", which->name).text);
}

/* Of two outputs of ours, one that came from a snapshot had less to carry over. */
static bool had_nothing_to_carry(const side *lacking, const variable *which)
{
    return strcmp(lacking->netcdf.title, TITLE_FROM_SNAPSHOT) == 0 &&
           (is_only_read(which) || which->is_coordinate || tells_time(which) ||
            strcmp(which->name, "HGT") == 0);
}

static bool may_be_lacking(const pairing *files, const match *pair)
{
    const int without = pair->in[RESULT] ? REFERENCE : RESULT;
    const side *lacking = &files->sides[without], *other = &files->sides[!without];
    const field_id field = pair->is_spare ? FIELD_COUNT : pair->field;
    if (files->request->states[without]) /* it may have come from a snapshot */
        return wsm5_fields[pair->field].role == ROLE_READ || field == FIELD_HEATING;
    if (files->request->all)
        return false;
    if (is_models_file(lacking)) {
        /* A model's history lacks much of what a step gives, but a result to be proved may not. */
        const bool is_history = without == REFERENCE || files->plan.is_next_frame;
        return !is_models_file(other) &&
               (field == FIELD_COUNT || (is_history && wsm5_fields[field].role != ROLE_UPDATED));
    }
    if (lacking->format == other->format && !is_models_file(other))
        return had_nothing_to_carry(lacking, variable_of(pair));
    field_set species;
    for (field_id each = 0; each < FIELD_COUNT; each++)
        species.has[each] = is_species(each) && (lacking->fields[each] || other->fields[each]);
    return field == FIELD_COUNT || (other->format == FORMAT_NETCDF &&
                                    !belongs_with(lacking, field, wsm5_scheme_for(species)));
}

/* In a model's later frame all has moved on but the grid. Without dates nothing tells whether the
 * pressure and the heights have. */
static bool was_carried_over(const pairing *files, const match *pair)
{
    const variable *which = variable_of(pair);
    if (pair->field != FIELD_COUNT || files->request->all)
        return false;
    if (files->plan.is_next_frame)
        return !which->is_coordinate || tells_time(which);
    const side *result = &files->sides[RESULT], *reference = &files->sides[REFERENCE];
    const bool are_of_a_kind =
        is_models_file(result) == is_models_file(reference) &&
        had_nothing_to_carry(result, which) == had_nothing_to_carry(reference, which);
    return !files->plan.by_date && !are_of_a_kind && is_only_read(which);
}

omission reason_to_omit(const pairing *files, const match *pair)
{
    const scope *chosen = files->chosen;
    const match total = total_of(files, pair);
    const bool are_dates =
        files->plan.by_date &&
        pair->in[REFERENCE] == wrf_find_dates(&files->sides[REFERENCE].netcdf.set);
    const bool is_named = is_listed(&chosen->only, pair);
    if (is_listed(&chosen->except, pair) || is_listed(&chosen->except, &total))
        return EXCEPTED;
    if (stands_for_dates(files, pair))
        return NOT_OMITTED;
    if (chosen->only.count > 0 && !is_named && !is_listed(&chosen->only, &total))
        return are_dates ? COUNTED_ELSEWHERE : NOT_CHOSEN;
    if (is_named)
        return NOT_OMITTED;
    if (files->as_inputs && pair->field == FIELD_COUNT)
        return are_dates ? COUNTED_ELSEWHERE : omission_from_input(files, pair);
    if (!is_in_both(pair))
        return may_be_lacking(files, pair) ? NOT_HELD : NOT_OMITTED;
    if (is_in_both(&total) && total.in[RESULT]->bucket_size > 0 &&
        total.in[REFERENCE]->bucket_size > 0 && files->request->tolerance != TOLERANCE_EXACT)
        return COUNTED_ELSEWHERE;
    return was_carried_over(files, pair) ? CARRIED_OVER : NOT_OMITTED;
}
