#include "run/bench/lineup.h"

int lineup_load(lineup *timed, const workload_spec *spec)
{
    const int n = timed->load_count++;
    timed->loads[n] = (workload){0};
    timed->errors[n] = timed->lack ? *timed->lack : (wsm5_error){""};
    timed->statuses[n] =
        timed->lack ? WSM5_UNAVAILABLE : workload_open(spec, &timed->loads[n], &timed->errors[n]);
    return n;
}

const entrant *lineup_enter(lineup *timed, int load, entrant_spec spec, const entrant *baseline)
{
    timed->baselines[timed->entrant_count] = baseline;
    entrant *added = &timed->entrants[timed->entrant_count++];
    *added = (entrant){.spec = spec, .status = timed->statuses[load], .error = timed->errors[load]};
    if (added->status == WSM5_OK)
        entrant_open(added, &timed->loads[load], spec);
    return added;
}

static wsm5_status lineup_failure(const lineup *timed, bool excuse_lacks, wsm5_error *error)
{
    for (int n = 0; n < timed->entrant_count; n++) {
        const entrant *one = &timed->entrants[n];
        const bool lacks = one->status == WSM5_UNAVAILABLE || one->status == WSM5_OUT_OF_MEMORY;
        if (one->status != WSM5_OK && !one->wrong && !(lacks && excuse_lacks)) {
            *error = one->error;
            return one->status;
        }
    }
    return WSM5_OK;
}

wsm5_status lineup_run(lineup *timed, int repeats, bool excuse_lacks, report *found,
                       const char *part, wsm5_error *error)
{
    WSM5_TRY(lineup_failure(timed, excuse_lacks, error));
    race(timed->entrants, timed->entrant_count, repeats);
    for (int n = 0; n < timed->entrant_count; n++)
        report_measurement(found, part, &timed->entrants[n], timed->baselines[n]);
    return lineup_failure(timed, excuse_lacks, error);
}

void lineup_close(lineup *timed)
{
    while (timed->entrant_count)
        entrant_close(&timed->entrants[--timed->entrant_count]);
    while (timed->load_count)
        workload_close(&timed->loads[--timed->load_count]);
}
