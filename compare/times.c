#include "compare/times.h"

#include <inttypes.h>
#include <stdlib.h>

#include "compare/wording.h"
#include "io/units.h"
#include "io/wrf_variables.h"

typedef struct frame {
    char date[DATE_SIZE];
    int64_t index, place; /* in the file, and among those that are compared */
} frame;

typedef struct frame_list {
    const side *of;
    frame *frames;
    int64_t count;
    bool is_dated;
} frame_list;

bool may_be_next_frame(const char *date, const char *later)
{
    const double seconds = seconds_of_date(later) - seconds_of_date(date);
    return seconds > 0 && seconds < WSM5_MAX_DT;
}

/* Our output keeps the dates of its input. */
static bool is_step_apart(const frame_list *one, const frame *its, const frame_list *other,
                          const frame *others)
{
    if (is_our_output(one->of) && is_models_file(other->of))
        return may_be_next_frame(its->date, others->date);
    return is_our_output(other->of) && is_models_file(one->of) &&
           may_be_next_frame(others->date, its->date);
}

static wsm5_status list_frames(const side *of, scope *chosen, time_plan *plan, frame_list *list,
                               wsm5_error *error)
{
    const int64_t count = side_time_count(of);
    const variable *dates = wrf_find_dates(&of->netcdf.set);
    const bool counts_dates = dates && !names_hold(&chosen->except, dates->name);
    *list = (frame_list){.of = of};
    WSM5_TRY(in_file(of->path, POOL_TRY_ROOM(plan->memory, plan->times, count, error), error));
    POOL_ROOM(plan->memory, list->frames, count + 1);
    for (int64_t index = 0; index < count; index++) {
        frame *next = &list->frames[list->count];
        *next = (frame){.index = index, .place = list->count};
        if (dates)
            wrfout_date(&of->netcdf, index, next->date);
        list->is_dated |= counts_dates && *next->date;
        if (names_hold(&chosen->except, next->date))
            WSM5_TRY(scope_leave_out(chosen, next->date, EXCEPTED, error));
        else
            list->count++;
    }
    return WSM5_OK;
}

static void keep_only(frame_list *list, const frame *kept)
{
    if (kept)
        *list->frames = *kept;
    list->frames->place = 0;
    list->count = kept != NULL;
}

static const frame *frame_at(const frame_list *list, int64_t index)
{
    for (int64_t n = 0; n < list->count; n++)
        if (list->frames[n].index == index)
            return &list->frames[n];
    return NULL;
}

/* For a time that was asked for: that of its date, or else the nearest that is a step apart. */
static const frame *counterpart_in(const frame_list *list, const frame_list *lead)
{
    const frame *wanted = lead->frames, *same_index = frame_at(list, wanted->index), *found = NULL;
    if (!list->is_dated || !lead->is_dated)
        return side_time_count(list->of) == 1 ? frame_at(list, 0) : same_index;
    if (same_index && strcmp(same_index->date, wanted->date) == 0)
        return same_index;
    double nearest = INFINITY;
    for (const frame *one = list->frames; one < list->frames + list->count; one++) {
        if (strcmp(one->date, wanted->date) == 0)
            return one;
        const double distance = fabs(seconds_of_date(one->date) - seconds_of_date(wanted->date));
        if (distance < nearest && is_step_apart(list, one, lead, wanted)) {
            nearest = distance;
            found = one;
        }
    }
    return found;
}

static int earlier_first(const void *one, const void *other)
{
    const frame *a = one, *b = other;
    const int order = strcmp(a->date, b->date);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

static wsm5_status refuse_date(const frame_list *has, const char *date, const frame_list *lacks,
                               wsm5_error *error)
{
    return wsm5_fail(error, WSM5_BAD_FILE,
                     "different dates: %s has %s, and %s does not. --time compares one time, "
                     "--except with a date leaves that one out, and --except %s pairs the times in "
                     "their order",
                     has->of->path, wsm5_phrase("%s", date).text, lacks->of->path,
                     wrf_find_dates(&has->of->netcdf.set)->name);
}

/* Leaves the two lists in one order. */
static wsm5_status align_dates(frame_list *list, frame_list *lead, bool *is_next_frame,
                               wsm5_error *error)
{
    qsort(list->frames, (size_t)list->count, sizeof(frame), earlier_first);
    qsort(lead->frames, (size_t)lead->count, sizeof(frame), earlier_first);
    int64_t same = 0, apart = 0;
    for (int64_t n = 0; n < list->count && n < lead->count; n++) {
        same += same == n && strcmp(list->frames[n].date, lead->frames[n].date) == 0;
        apart += is_step_apart(list, &list->frames[n], lead, &lead->frames[n]);
    }
    *is_next_frame = apart > 0;
    if (list->count == lead->count && (same == list->count || apart == list->count))
        return WSM5_OK;
    const bool lead_has_it =
        same == list->count ||
        (same < lead->count && strcmp(lead->frames[same].date, list->frames[same].date) < 0);
    return lead_has_it ? refuse_date(lead, lead->frames[same].date, list, error)
                       : refuse_date(list, list->frames[same].date, lead, error);
}

static wsm5_status align(frame_list *list, frame_list *lead, bool one_time, bool *is_next_frame,
                         wsm5_error *error)
{
    if (one_time)
        keep_only(list, counterpart_in(list, lead));
    if (list->is_dated && lead->is_dated)
        return align_dates(list, lead, is_next_frame, error);
    if (list->count == lead->count)
        return WSM5_OK;
    if (one_time)
        return wsm5_fail(error, WSM5_BAD_FILE, "%s has no time %" PRId64, list->of->path,
                         lead->frames->index);
    return wsm5_fail(error, WSM5_BAD_FILE,
                     "different numbers of times: %s has %" PRId64 " and %s has %" PRId64
                     "; --time compares just one",
                     list->of->path, list->count, lead->of->path, lead->count);
}

wsm5_status pair_times(const side *sides, int side_count, int64_t time, scope *chosen,
                       time_plan *plan, wsm5_error *error)
{
    frame_list lists[MOST_SIDES];
    for (int of = 0; of < SIDES || of < side_count; of++)
        WSM5_TRY(list_frames(&sides[of], chosen, plan, &lists[of], error));
    /* A time that is asked for counts in the reference, unless that has but one. */
    const bool result_leads = time != EVERY_TIME && side_time_count(lists[REFERENCE].of) == 1 &&
                              side_time_count(lists[RESULT].of) > 1;
    frame_list *lead = &lists[result_leads ? RESULT : REFERENCE];
    if (time != EVERY_TIME) {
        const variable_set times = {.time_count = side_time_count(lead->of)};
        WSM5_TRY(in_file(lead->of->path, check_time(&times, time, error), error));
        keep_only(lead, frame_at(lead, time));
        if (lead->count == 0)
            return WSM5_OK;
    }
    plan->count = lead->count;
    plan->by_date = lists[RESULT].is_dated && lists[REFERENCE].is_dated;
    for (int of = 0; of < side_count; of++) {
        frame_list *list = &lists[of];
        const bool by_date = list->is_dated && lead->is_dated;
        bool is_next_frame = false;
        if (list != lead)
            WSM5_TRY(align(list, lead, time != EVERY_TIME, &is_next_frame, error));
        plan->is_next_frame |= of < SIDES && is_next_frame;
        for (int64_t n = 0; n < list->count; n++) {
            paired_time *row = &plan->times[(by_date ? lead : list)->frames[n].place];
            row->in[of] = list->frames[n].index;
            row->index = list == lead ? row->in[of] : row->index;
        }
    }
    return WSM5_OK;
}
