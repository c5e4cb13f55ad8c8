/* The processes whose patterns a difference has, cell by cell, though by no one factor. */
#include "explain/parts.h"

#include "base/quantile.h"

/* The second reaches cells where a bound or a threshold hides the process from the first. */
static const double trial_factors[] = {1.001, 0.5};
enum { PATTERNS = sizeof trial_factors / sizeof *trial_factors };

#define SLACK 0.3 /* of each field's difference, by which a pattern may miss it */
#define FULL_MATCH 0.95
#define CLEAR_LEAD 0.1
enum {
    FEWEST_CELLS = 20,
    WIDEST_SPREAD = 30 /* times the median multiple */,
    LOUD = 10 /* floors */
};

/* Here a cell is all fields at one level of one column. */
typedef struct matcher {
    const batch *sample;
    int cell_count, differing;
    double *patterns[PATTERNS], *multiples, *sorted;
    int8_t *states;
} matcher;

enum { AGREES, DIFFERS, CLAIMED };

/* A process's standing among the cells that no other has claimed. */
typedef struct standing {
    suspect who;
    int matching;
    int silent; /* cells that agree, though a fault in this process should show there */
} standing;

static wsm5_status find_pattern(const matcher *work, cause_id lever, wsm5_error *error)
{
    const batch *b = work->sample;
    for (int which = 0; which < PATTERNS; which++) {
        double *pattern = work->patterns[which];
        WSM5_TRY(step_with_suspects(b, &(suspect){lever, .factor = trial_factors[which]}, 1,
                                    pattern, error));
        for (int n = 0; n < b->length; n++)
            pattern[n] = (pattern[n] - b->base[n]) / ((trial_factors[which] - 1) * b->floor[n]);
    }
    return WSM5_OK;
}

static double difference_at(const batch *b, int n)
{
    return (b->result[n] - b->base[n]) / b->floor[n];
}

/* The multiple of the pattern that gives the difference in every field, or NaN. */
static double multiple_of(const matcher *work, const double *pattern, int cell)
{
    const batch *b = work->sample;
    int loudest = cell;
    for (int n = cell; n < b->starts[FIELD_RAIN]; n += work->cell_count)
        loudest = fabs(difference_at(b, n)) > fabs(difference_at(b, loudest)) ? n : loudest;
    const double multiple = difference_at(b, loudest) / pattern[loudest];
    for (int n = cell; n < b->starts[FIELD_RAIN]; n += work->cell_count)
        if (!(fabs(difference_at(b, n) - multiple * pattern[n]) <=
              1 + SLACK * fabs(difference_at(b, n))))
            return NAN;
    return multiple;
}

static double multiple_in(const matcher *work, int cell)
{
    const double multiple = multiple_of(work, work->patterns[0], cell);
    return isnan(multiple) ? multiple_of(work, work->patterns[1], cell) : multiple;
}

static double loudness_in(const matcher *work, int cell)
{
    double loudest = 0;
    for (int n = cell; n < work->sample->starts[FIELD_RAIN]; n += work->cell_count)
        loudest = fmax(loudest, fabs(work->patterns[0][n]));
    return loudest;
}

/* Leaves the multiples of the matching cells, and NaN in the others. */
static standing standing_of(const matcher *work, cause_id lever)
{
    standing found = {.who = {lever, NO_CAUSE, .factor = 1}};
    int count = 0;
    for (int cell = 0; cell < work->cell_count; cell++) {
        work->multiples[cell] = work->states[cell] == DIFFERS ? multiple_in(work, cell) : NAN;
        if (!isnan(work->multiples[cell]))
            work->sorted[count++] = fabs(work->multiples[cell]);
    }
    if (count == 0)
        return found;
    const double typical = quantile(work->sorted, count, 0.5);
    for (int cell = 0; cell < work->cell_count; cell++) {
        if (fabs(work->multiples[cell]) <= WIDEST_SPREAD * typical)
            work->sorted[found.matching++] = fmax(1 + work->multiples[cell], 0);
        else
            work->multiples[cell] = NAN;
        found.silent += work->states[cell] == AGREES && typical * loudness_in(work, cell) > LOUD;
    }
    found.who.factor = quantile(work->sorted, found.matching, 0.5);
    found.who.low = quantile(work->sorted, found.matching, 0.1);
    found.who.high = quantile(work->sorted, found.matching, 0.9);
    found.who.match = (double)found.matching / (work->differing + found.silent);
    return found;
}

static int best_first(const void *one, const void *other)
{
    const double a = ((const standing *)one)->who.match, b = ((const standing *)other)->who.match;
    return (a < b) - (a > b);
}

static wsm5_status rank(const matcher *work, standing standings[FIRST_HEAT], wsm5_error *error)
{
    for (lever_id lever = 0; lever < FIRST_HEAT; lever++) {
        standings[lever] = (standing){0};
        if (!has_lever(work->sample->of->scheme, lever))
            continue;
        WSM5_TRY(find_pattern(work, lever, error));
        standings[lever] = standing_of(work, lever);
    }
    qsort(standings, FIRST_HEAT, sizeof *standings, best_first);
    return WSM5_OK;
}

static wsm5_status claim_cells(const matcher *work, cause_id lever, wsm5_error *error)
{
    WSM5_TRY(find_pattern(work, lever, error));
    standing_of(work, lever);
    for (int cell = 0; cell < work->cell_count; cell++)
        work->states[cell] = isnan(work->multiples[cell]) ? work->states[cell] : CLAIMED;
    return WSM5_OK;
}

static void mark_cells(matcher *work)
{
    const batch *b = work->sample;
    for (int n = 0; n < b->starts[FIELD_RAIN]; n++) {
        int8_t *state = &work->states[n % work->cell_count];
        if (is_over(b, b->base, n) && *state == AGREES) {
            *state = DIFFERS;
            work->differing++;
        }
    }
}

/* A second process may take the cells that the first leaves. */
static wsm5_status match_processes(matcher *work, explanation *answer, wsm5_error *error)
{
    mark_cells(work);
    double together = 0;
    int count = 0;
    for (; count < 2 && together < FULL_MATCH; count++) {
        standing standings[FIRST_HEAT];
        WSM5_TRY(rank(work, standings, error));
        for (int n = 0; count == 0 && n < RANKED && standings[n].matching > 0; n++)
            answer->ranking[answer->ranked_count++] = standings[n].who;
        const standing *best = &standings[0];
        if (best->matching < FEWEST_CELLS || best->silent > best->matching / 4)
            break;
        answer->suspects[count] = best->who;
        if (standings[1].who.match > (1 - CLEAR_LEAD) * best->who.match)
            answer->suspects[count].rival = standings[1].who.cause;
        together += best->who.match;
        WSM5_TRY(claim_cells(work, best->who.cause, error));
    }
    /* Single precision hides the small parts of a pattern, which tell processes apart. */
    const double good_match = work->sample->of->precision == WSM5_SINGLE ? 0.9 : 0.8;
    answer->suspect_count = together >= good_match ? count : 0;
    return WSM5_OK;
}

wsm5_status find_resemblance(const batch *sample, explanation *answer, wsm5_error *error)
{
    matcher work = {sample, .cell_count = sample->count * sample->levels};
    for (int n = 0; n < PATTERNS; n++)
        BATCH_ROOM(sample, work.patterns[n]);
    BATCH_ROOM(sample, work.multiples);
    BATCH_ROOM(sample, work.sorted);
    POOL_ROOM(sample->memory, work.states, work.cell_count);
    return match_processes(&work, answer, error);
}
