/* Trying block sizes on the GPU. */
#include "run/tune/parts.h"

#include <string.h>

#include "base/error.h"
#include "run/timing/entrant.h"

enum { DOMAIN_WIDTH = 1000, FINALISTS = 6 };

/* The screening gives the largest GPUs about ten waves of blocks, and the final four times that. */
static const int64_t stage_cells[STAGE_COUNT] = {8000000, 32000000};
static const int stage_repeats[STAGE_COUNT] = {2, 7};

typedef struct search {
    const input_group *group;
    wsm5_config gpu;
    search_progress *shown;
    ranking *field;
    entrant *entrants; /* room for the finalists and the incumbent */
    wsm5_error *error;
} search;

wsm5_status prepare_search(input_group *group, wsm5_config gpu, wsm5_error *error)
{
    gpu.scheme = scheme_of(group);
    wsm5_context *context = NULL;
    WSM5_TRY(wsm5_create(&gpu, &context, error));
    wsm5_info info = WSM5_INFO_INIT;
    const wsm5_status status =
        wsm5_describe(context, group->precision, group->levels, &info, error);
    wsm5_destroy(context);
    WSM5_TRY(status);

    group->untuned = info;
    memcpy(group->field.incumbent_source, info.block_source, sizeof info.block_source);
    list_candidates(group->levels, (block_size){info.block_columns, info.block_threads},
                    &group->field);
    return WSM5_OK;
}

static void enter(const search *run, workload *load, block_size size, entrant *trial)
{
    wsm5_config config = run->gpu;
    config.block_columns = size.columns;
    config.block_threads = size.threads;
    entrant_open(trial, load, (entrant_spec){&gpu_resident, .config = config});
    const wsm5_info *used = &trial->info;
    if (trial->status == WSM5_OK &&
        (used->block_columns != size.columns || used->block_threads != size.threads))
        trial->status = wsm5_fail(&trial->error, WSM5_BAD_ARGUMENT,
                                  "too wide for shared memory; it would run as %dx%d",
                                  used->block_columns, used->block_threads);
}

/* A refusal or a wrong result counts against the candidate. Any other failure ends the search,
 * since the GPU cannot be trusted after it. */
static wsm5_status score(const search *run, const entrant *trial, stage round, candidate *one)
{
    if (trial->status == WSM5_OK) {
        one->ns_per_cell[round] +=
            1e9 * median_seconds(trial) / cell_count(&trial->load->shape) / run->group->count;
        return WSM5_OK;
    }
    if (!trial->wrong && trial->status != WSM5_BAD_ARGUMENT)
        return wsm5_fail(run->error, trial->status, "with the block size %dx%d: %s",
                         one->size.columns, one->size.threads, trial->error.message);
    one->standing = trial->wrong ? STANDING_WRONG : STANDING_UNLAUNCHED;
    snprintf(one->reason, sizeof one->reason, "%.255s", trial->error.message);
    return WSM5_OK;
}

static wsm5_status race_candidates(const search *run, workload *load, stage round,
                                   candidate *const *chosen, int count)
{
    for (int n = 0; n < count; n++)
        enter(run, load, chosen[n]->size, &run->entrants[n]);
    race(run->entrants, count, stage_repeats[round]);
    wsm5_status status = WSM5_OK;
    for (int n = 0; n < count; n++) {
        if (status == WSM5_OK)
            status = score(run, &run->entrants[n], round, chosen[n]);
        entrant_close(&run->entrants[n]);
    }
    return status;
}

static wsm5_status screen(const search *run, workload *load)
{
    for (int n = 0; n < run->field->count; n++) {
        candidate *one = &run->field->candidates[n];
        progress_update(&run->shown->line, run->shown->done++);
        if (one->standing == STANDING_SOUND)
            WSM5_TRY(race_candidates(run, load, STAGE_SCREENING, &one, 1));
    }
    return WSM5_OK;
}

static wsm5_status hold_final(const search *run, workload *load)
{
    candidate *finalists[FINALISTS + 1];
    int count = 0;
    for (int n = 0; n < run->field->count; n++) {
        candidate *one = &run->field->candidates[n];
        if (one->standing == STANDING_SOUND && (n < FINALISTS || one->incumbent))
            finalists[count++] = one;
    }
    return race_candidates(run, load, STAGE_FINAL, finalists, count);
}

static wsm5_status run_stage(const search *run, stage round)
{
    wsm5_status status = WSM5_OK;
    for (int n = 0; n < run->group->count && status == WSM5_OK; n++) {
        workload_spec spec = run->group->inputs[n];
        if (!spec.size[0]) {
            spec.size[0] = DOMAIN_WIDTH;
            spec.size[1] = stage_cells[round] / DOMAIN_WIDTH / run->group->levels;
        }
        workload load;
        status = workload_open(&spec, &load, run->error);
        if (status == WSM5_OK)
            status = round == STAGE_SCREENING ? screen(run, &load) : hold_final(run, &load);
        workload_close(&load);
    }
    rank_candidates(run->field);
    return status;
}

wsm5_status search_blocks(input_group *group, wsm5_config gpu, search_progress *shown,
                          wsm5_error *error)
{
    entrant entrants[FINALISTS + 1];
    const search run = {group, gpu, shown, &group->field, entrants, error};
    WSM5_TRY(run_stage(&run, STAGE_SCREENING));
    return run_stage(&run, STAGE_FINAL);
}
