#include "compare/file_comparison.h"

#include "cli/progress.h"
#include "compare/parts.h"

typedef struct survey {
    file_comparison *compared;
    echoes heard;
    progress line;
} survey;

static wsm5_status open_files(file_comparison *compared, const char *name, wsm5_error *error)
{
    const file_request *request = &compared->request;
    const char *paths[MOST_SIDES];
    pairing_close(compared->files);
    for (int of = 0; name && of < SIDES + request->yardstick_count; of++)
        WSM5_NEEDS(paths[of] = path_within(&compared->memory, request->paths[of], name));
    return pairing_open(request, &compared->chosen, name ? paths : request->paths, name != NULL,
                        compared->files, error);
}

static wsm5_status compare_time(survey *job, time_comparison *at, bool first, wsm5_error *error)
{
    pairing *files = job->compared->files;
    WSM5_TRY(pairing_seek(files, &at->time, error));
    for (int of = 0; of < SIDES; of++)
        wrfout_date(&files->sides[of].netcdf, files->sides[of].time, at->dates[of]);
    const wsm5_status status =
        measure_time(files, first ? NULL : &at[-1].comparison, &job->heard, &at->comparison, error);
    if (status != WSM5_BAD_ARGUMENT || files->request->states[RESULT])
        return status;
    return in_file(
        wsm5_phrase("%s against %s", files->sides[RESULT].path, files->sides[REFERENCE].path).text,
        status, error);
}

static wsm5_status compare_pair(survey *job, const char *name, wsm5_error *error)
{
    file_comparison *compared = job->compared;
    WSM5_TRY(open_files(compared, name, error));
    const pairing *files = compared->files;
    const int64_t count = files->plan.count;
    const bool user_chose = compared->chosen.only.count + compared->chosen.except.count > 0;
    if (user_chose && files->match_count == 0)
        return WSM5_OK;
    POOL_ROOM(&compared->memory, compared->times, compared->time_count + count);
    job->line.total += count - 1;
    for (int64_t n = 0; n < count; n++) {
        time_comparison *at = &compared->times[compared->time_count++];
        *at = (time_comparison){name, files->plan.times[n], .times_in_file = count};
        WSM5_TRY(compare_time(job, at, n == 0, error));
        progress_update(&job->line, compared->time_count);
    }
    return WSM5_OK;
}

static wsm5_status compare_all(survey *job, wsm5_error *error)
{
    const file_request *request = &job->compared->request;
    const folder_listing *listing = &job->compared->listing;
    if (listing->count == 0)
        WSM5_TRY(compare_pair(job, NULL, error));
    for (int n = 0; n < listing->count; n++)
        if (listing->entries[n].kind == DATA_IN_BOTH)
            WSM5_TRY(compare_pair(job, listing->entries[n].name, error));
    WSM5_TRY(scope_finish(&job->compared->chosen, error));
    if (job->compared->time_count == 0)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "nothing to compare: all is left out");
    for (int of = SIDES; of < SIDES + request->yardstick_count; of++)
        if (job->heard.any_error && !job->heard.apart[of])
            return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                             "%s is the result again, which cannot be its own yardstick",
                             request->paths[of] ? request->paths[of] : "a yardstick");
    return WSM5_OK;
}

/* Of times that fail the first tells the most, since later errors grow from it. */
static bool tells_more(const wsm5_comparison *later, const wsm5_comparison *earlier)
{
    if (later->verdict != earlier->verdict)
        return later->verdict < earlier->verdict;
    if (later->verdict == VERDICT_DIFFER)
        return false;
    if (wsm5_farthest_field(later) && wsm5_farthest_field(earlier))
        return wsm5_farthest_field(later)->drift > wsm5_farthest_field(earlier)->drift;
    if (later->columns_off != earlier->columns_off)
        return later->columns_off > earlier->columns_off;
    return wsm5_fewest_digits(later) < wsm5_fewest_digits(earlier);
}

static wsm5_status judge_all(file_comparison *compared, wsm5_error *error)
{
    WSM5_TRY(find_drifts(compared, error));
    time_comparison *shown = compared->times;
    for (int64_t n = 0; n < compared->time_count; n++) {
        wsm5_judge(&compared->times[n].comparison);
        if (tells_more(&compared->times[n].comparison, &shown->comparison))
            shown = &compared->times[n];
    }
    if (shown->file) {
        WSM5_TRY(open_files(compared, shown->file, error));
        WSM5_TRY(scope_finish(&compared->chosen, error));
    }
    WSM5_TRY(pairing_seek(compared->files, &shown->time, error));
    if (compared->files->match_count != shown->comparison.field_count)
        return wsm5_fail(error, WSM5_BAD_FILE, "%s changed while it was being read", shown->file);
    compared->shown = shown;
    compared->verdict = lone_files(compared) > 0 ? VERDICT_DIFFER : shown->comparison.verdict;
    return WSM5_OK;
}

wsm5_status compare_files(const file_request *request, file_comparison *compared, wsm5_error *error)
{
    *compared = (file_comparison){*request, .chosen.memory = &compared->memory,
                                  .listing.memory = &compared->memory};
    if (request->tolerance >= TOLERANCE_COUNT)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "unknown tolerance %d", (int)request->tolerance);
    WSM5_TRY(scope_open(request, &compared->chosen, error));
    WSM5_TRY(list_folders(request, &compared->chosen, &compared->listing, error));
    const int pairs = compared->listing.count ? compared->listing.of_kind[DATA_IN_BOTH] : 1;
    POOL_ROOM(&compared->memory, compared->files, 1);
    survey job = {compared, .line = progress_start("comparing", pairs)};
    const wsm5_status status = compare_all(&job, error);
    progress_clear(&job.line);
    return status == WSM5_OK ? judge_all(compared, error) : status;
}

void file_comparison_free(file_comparison *compared)
{
    if (compared->files)
        pairing_close(compared->files);
    for (int64_t n = 0; n < compared->time_count; n++)
        wsm5_comparison_free(&compared->times[n].comparison);
    pool_free(&compared->memory);
    *compared = (file_comparison){0};
}

wsm5_comparison file_comparison_take(file_comparison *compared)
{
    wsm5_comparison taken = {0};
    if (compared->shown) {
        taken = compared->shown->comparison;
        compared->shown->comparison = (wsm5_comparison){0};
    }
    file_comparison_free(compared);
    return taken;
}

wsm5_status judge_states(file_request request, field_set fields, state_verdict *found,
                         wsm5_error *error)
{
    file_comparison compared;
    phrase causes[MOST_CAUSES];
    request.fields = &fields;
    const wsm5_status status = compare_files(&request, &compared, error);
    *found = (state_verdict){.passes = status == WSM5_OK && compared.verdict != VERDICT_DIFFER};
    if (status == WSM5_OK)
        found->finding = wsm5_verdict_phrase(&compared.shown->comparison);
    if (status == WSM5_OK && !found->passes && wsm5_causes(&compared.shown->comparison, causes))
        found->cause = causes[0];
    file_comparison_free(&compared);
    return status;
}

const time_comparison *farthest_time(const file_comparison *compared)
{
    const time_comparison *farthest = NULL;
    double largest = -1;
    for (int64_t n = 0; n < compared->time_count; n++) {
        const field_comparison *found = wsm5_farthest_field(&compared->times[n].comparison);
        if (found && found->drift > largest) {
            largest = found->drift;
            farthest = &compared->times[n];
        }
    }
    return farthest;
}
