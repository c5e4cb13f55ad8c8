/* Block sizes in the order of their merit. */
#include "run/tune/parts.h"

#include <stdlib.h>

#include "device/block_limits.h"

enum { MOST_BLOCK_THREADS = 1024, MOST_SHARING = 64, WARP = 32, NARROW = 16, WIDEST = 64 };
enum { SHOWN = 8 };

static void add_candidate(ranking *field, block_size size)
{
    const block_size incumbent = field->candidates[0].size;
    if (size.columns != incumbent.columns || size.threads != incumbent.threads)
        field->candidates[field->count++] = (candidate){.size = size};
}

/* Past a warp's worth, only the fewest threads for each number of rounds through the levels. */
static bool is_worth_trying(block_size size, int levels)
{
    const int all = size.columns * size.threads;
    return all >= WARP && all <= MOST_BLOCK_THREADS &&
           (size.threads <= WARP || size.threads == wsm5_balanced_threads(size.threads, levels));
}

void list_candidates(int levels, block_size incumbent, ranking *field)
{
    field->candidates[0] = (candidate){.size = incumbent, .incumbent = true};
    field->count = 1;
    /* Narrow blocks pay only where shared memory is short, as a narrow incumbent shows. */
    int narrowest = NARROW;
    while (narrowest > 1 && narrowest >= incumbent.columns)
        narrowest /= 2;
    for (int columns = narrowest; columns <= WIDEST && columns <= 8 * narrowest; columns *= 2)
        for (int threads = 2; threads <= MOST_SHARING && threads <= levels; threads++)
            if (is_worth_trying((block_size){columns, threads}, levels))
                add_candidate(field, (block_size){columns, threads});
}

static stage last_stage(const candidate *one)
{
    return one->ns_per_cell[STAGE_FINAL] > 0 ? STAGE_FINAL : STAGE_SCREENING;
}

static int by_merit(const void *first, const void *second)
{
    const candidate *one = first, *other = second;
    if (one->standing != other->standing)
        return one->standing < other->standing ? -1 : 1;
    const stage reached = last_stage(one);
    if (reached != last_stage(other))
        return reached == STAGE_FINAL ? -1 : 1;
    const double a = one->ns_per_cell[reached], b = other->ns_per_cell[reached];
    return (a > b) - (a < b);
}

void rank_candidates(ranking *field)
{
    qsort(field->candidates, (size_t)field->count, sizeof *field->candidates, by_merit);
}

const candidate *winner_of(const ranking *field)
{
    const candidate *first = &field->candidates[0];
    return first->standing == STANDING_SOUND && last_stage(first) == STAGE_FINAL ? first : NULL;
}

static double percent_behind(const candidate *one, const candidate *leader)
{
    const stage reached = last_stage(one);
    return 100 * (one->ns_per_cell[reached] / leader->ns_per_cell[reached] - 1);
}

static void print_candidate(const ranking *field, int place, FILE *stream)
{
    const candidate *one = &field->candidates[place];
    char size[24];
    snprintf(size, sizeof size, "%dx%d", one->size.columns, one->size.threads);
    if (one->standing != STANDING_SOUND) {
        fprintf(stream, "  %4s  %-6s %s: %s\n", "-", size,
                one->standing == STANDING_WRONG ? "WRONG RESULT" : "not run", one->reason);
        return;
    }
    fprintf(stream, "  %4d  %-6s %8.5f %+7.1f%%  %s\n", place + 1, size,
            one->ns_per_cell[last_stage(one)], percent_behind(one, field->candidates),
            last_stage(one) == STAGE_FINAL ? "final" : "screening");
}

static void print_incumbent(const ranking *field, const candidate *incumbent, FILE *stream)
{
    const candidate *winner = winner_of(field);
    fprintf(stream, "  Untuned, a plain step takes %dx%d, from %s: ", incumbent->size.columns,
            incumbent->size.threads, field->incumbent_source);
    if (incumbent == winner)
        fputs("the best.\n", stream);
    else if (winner && incumbent->standing == STANDING_SOUND)
        fprintf(stream, "%.1f%% slower than the best.\n", percent_behind(incumbent, winner));
    else
        fputs("it failed.\n", stream);
}

void print_ranking(const ranking *field, bool in_full, FILE *stream)
{
    int counts[STANDING_UNLAUNCHED + 1] = {0};
    fprintf(stream, "  %4s  %-6s %8s %8s  %s\n", "rank", "block", "ns/cell", "behind", "timed in");
    for (int place = 0; place < field->count; place++) {
        const standing state = field->candidates[place].standing;
        counts[state]++;
        if (in_full || state == STANDING_WRONG || (state == STANDING_SOUND && place < SHOWN))
            print_candidate(field, place, stream);
    }
    fprintf(stream, "  Of %d sizes, %d gave the CPU's bits, %d did not, and %d could not run.\n",
            field->count, counts[STANDING_SOUND], counts[STANDING_WRONG],
            counts[STANDING_UNLAUNCHED]);
    for (int place = 0; place < field->count; place++)
        if (field->candidates[place].incumbent)
            print_incumbent(field, &field->candidates[place], stream);
}
