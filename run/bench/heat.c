#include "run/bench/heat.h"

void heat_load(heat *field, const workload_spec *spec)
{
    field->status = workload_open(spec, &field->loads[field->load_count++], &field->error);
}

const entrant *heat_enter(heat *field, entrant_spec spec, const entrant *baseline)
{
    field->baselines[field->entrant_count] = baseline;
    entrant *added = &field->entrants[field->entrant_count++];
    if (field->status == WSM5_OK)
        entrant_open(added, &field->loads[field->load_count - 1], spec);
    else
        *added = (entrant){.spec = spec, .status = field->status, .error = field->error};
    return added;
}

void heat_run(heat *field, int repeats, report *found, const char *part)
{
    race(field->entrants, field->entrant_count, repeats);
    for (int n = 0; n < field->entrant_count; n++)
        report_measurement(found, part, &field->entrants[n], field->baselines[n]);
}

wsm5_status heat_failure(const heat *field, bool excuse_lacks, wsm5_error *error)
{
    for (int n = 0; n < field->entrant_count; n++) {
        const entrant *one = &field->entrants[n];
        const bool lacks = one->status == WSM5_UNAVAILABLE || one->status == WSM5_OUT_OF_MEMORY;
        if (one->status != WSM5_OK && !one->wrong && !(lacks && excuse_lacks)) {
            *error = one->error;
            return one->status;
        }
    }
    return WSM5_OK;
}

void heat_close(heat *field)
{
    while (field->entrant_count)
        entrant_close(&field->entrants[--field->entrant_count]);
    while (field->load_count)
        workload_close(&field->loads[--field->load_count]);
}
