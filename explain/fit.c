/* Factors on up to three causes with which our step gives the result, but for rounding. */
#include "explain/parts.h"

#include <float.h>

#include "compare/rule.h"

enum { FINALISTS = 4, MOST_REFINEMENTS = 8, THRESHOLD_STEPS = 12, THRESHOLD_ZOOMS = 3 };
/* In single precision a few columns can fit by chance. */
enum { FEWEST_IN_SINGLE = 6 };

typedef struct fitter {
    const batch *sample;
    double columns_over; /* without any lever */
    double *model, *nudged[MOST_SUSPECTS];
    observation *cells;
    suspect nearest;
    wsm5_status status; /* of the first step that failed */
    wsm5_error *error;
} fitter;

static void step_with(fitter *work, const fit *trial, double *stepped)
{
    if (work->status == WSM5_OK)
        work->status =
            step_with_suspects(work->sample, trial->suspects, trial->count, stepped, work->error);
}

/* The cost grows only with the logarithm, so it is cells that count, not their size. */
static fit weighed(fitter *work, fit trial)
{
    const batch *b = work->sample;
    for (suspect *one = trial.suspects; one < trial.suspects + trial.count; one++)
        one->factor = factor_within_range(b->of, one->cause, one->factor);
    step_with(work, &trial, work->model);
    trial.cost = 0;
    for (int n = 0; n < b->length; n++)
        if (is_over(b, work->model, n))
            trial.cost += 1 + log(fabs(b->result[n] - work->model[n]) / b->floor[n]);
    trial.columns_left = columns_over(b, work->model);
    return trial;
}

static fit cheaper(fit one, fit other)
{
    return other.cost < one.cost ? other : one;
}

static fit with_factor(fitter *work, fit trial, int which, double factor)
{
    trial.suspects[which].factor = factor;
    return weighed(work, trial);
}

/* One step of Newton's method, on the suspects from `first` on. */
static fit improved(fitter *work, fit trial, int first)
{
    const batch *b = work->sample;
    const int count = trial.count - first;
    double nudges[MOST_SUSPECTS], moves[MOST_SUSPECTS];
    step_with(work, &trial, work->model);
    for (int n = 0; n < count; n++) {
        fit nudged = trial;
        nudges[n] = 1e-4 * fmax(trial.suspects[first + n].factor, 0.1);
        nudged.suspects[first + n].factor += nudges[n];
        step_with(work, &nudged, work->nudged[n]);
    }
    int cell_count = 0;
    for (int n = 0; n < b->length; n++) {
        observation *cell = &work->cells[cell_count];
        bool responds = false;
        cell->difference = (b->result[n] - work->model[n]) / b->floor[n];
        for (int which = 0; which < count; which++) {
            cell->patterns[which] =
                (work->nudged[which][n] - work->model[n]) / (nudges[which] * b->floor[n]);
            responds |= fabs(cell->patterns[which]) > 1;
        }
        cell_count += responds;
    }
    robust_regression(work->cells, cell_count, count, work->model, moves);
    for (int n = 0; n < count; n++) {
        double *factor = &trial.suspects[first + n].factor;
        const bool may_be_negative = trial.suspects[first + n].cause == CAUSE_MOISTURE;
        *factor = fmax(*factor + moves[n], may_be_negative ? -INFINITY : *factor / 8);
    }
    return weighed(work, trial);
}

/* A threshold's pattern is 0 where a wrong one acts, and a time step may be far off, so both are
 * searched for. */
static fit with_best_searched(fitter *work, fit best)
{
    const int last = best.count - 1;
    double reach = 3; /* in powers of 2 */
    for (int zoom = 0; zoom < THRESHOLD_ZOOMS; zoom++, reach /= THRESHOLD_STEPS) {
        const double centre = best.suspects[last].factor;
        for (int n = -THRESHOLD_STEPS; n <= THRESHOLD_STEPS; n++)
            best = cheaper(
                best, with_factor(work, best, last, centre * exp2(reach * n / THRESHOLD_STEPS)));
        if (zoom > 0 && best.suspects[last].factor == 1)
            break;
    }
    return best;
}

/* Ports round the count up, down or to the nearest, and by another longest sub-step. */
static fit with_best_count(fitter *work, fit trial)
{
    enum { MOST_SMALL_COUNT = 10 };
    const double usual = usual_value_of(work->sample->of, CAUSE_SUBSTEPS);
    const double large_counts[] = {usual - 2, usual - 1,     usual + 1, usual + 2,
                                   usual / 2, 2 * usual - 1, 2 * usual, 2 * usual + 1};
    fit best = weighed(work, trial);
    for (int count = 1; count <= MOST_SMALL_COUNT; count++)
        best = cheaper(best, with_factor(work, trial, trial.count - 1, count / usual));
    for (size_t n = 0; n < sizeof large_counts / sizeof *large_counts; n++)
        if (large_counts[n] > MOST_SMALL_COUNT)
            best =
                cheaper(best, with_factor(work, trial, trial.count - 1, large_counts[n] / usual));
    return best;
}

static fit joined_by(fitter *work, fit so_far, cause_id cause)
{
    const int last = so_far.count++;
    so_far.suspects[last] = (suspect){cause, NO_CAUSE, .factor = 1, .match = 1};
    if (cause == CAUSE_SUBSTEPS)
        return with_best_count(work, so_far);
    if (cause == CAUSE_WRFS_CONSTANTS)
        return with_factor(work, so_far, last, 0);
    const fit linear = improved(work, so_far, last);
    if (cause < FIRST_THRESHOLD || (cause >= FIRST_HEAT && cause < FIRST_SETTING))
        return cheaper(linear, with_factor(work, so_far, last, 0));
    if (cause < FIRST_SETTING || cause == CAUSE_DT)
        return cheaper(linear, with_best_searched(work, so_far));
    return linear;
}

static fit refined(fitter *work, fit best)
{
    for (int n = 0; n < MOST_REFINEMENTS && best.cost > 0; n++) {
        const fit next = improved(work, best, 0);
        if (!(next.cost < 0.999 * best.cost))
            break;
        best = next;
    }
    return best;
}

static bool is_rounding(const subject *of, const suspect *one)
{
    /* A parameter acts by a power of a half or less. */
    const double least = !is_lever(one->cause)
                             ? 2 * FLT_EPSILON
                             : (one->cause < FIRST_SETTING ? 1 : 2) * ROUNDING_OF_CONSTANTS;
    return of->precision == WSM5_SINGLE && fabs(one->factor - 1) < least;
}

static bool reproduces(const fitter *work, const fit *trial)
{
    const subject *of = work->sample->of;
    const double columns = (double)(of->input.ni * of->input.nj);
    const double allowed = of->precision == WSM5_SINGLE ? fmax(columns / 20, 3) : 0;
    const double mended = work->columns_over - trial->columns_left;
    return trial->columns_left <= fmin(allowed, work->columns_over / 10) &&
           mended >= (of->precision == WSM5_SINGLE ? FEWEST_IN_SINGLE : 1);
}

/* Of two that do as well, a circumstance comes before a process. */
static int cheapest_first(const void *one, const void *other)
{
    const fit *a = one, *b = other;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return is_lever(a->suspects[a->count - 1].cause) - is_lever(b->suspects[b->count - 1].cause);
}

static bool is_suspected(const fit *trial, cause_id cause)
{
    for (int n = 0; n < trial->count; n++)
        if (trial->suspects[n].cause == cause)
            return true;
    return false;
}

static fit with_one_more(fitter *work, const fit *so_far)
{
    fit trials[CAUSE_COUNT];
    size_t count = 0;
    for (cause_id cause = 0; cause < CAUSE_COUNT; cause++)
        if (has_cause(work->sample->of, cause) && !is_suspected(so_far, cause))
            trials[count++] = joined_by(work, *so_far, cause);
    qsort(trials, count, sizeof *trials, cheapest_first);
    for (int n = 0; n < FINALISTS; n++)
        trials[n] = refined(work, trials[n]);
    qsort(trials, FINALISTS, sizeof *trials, cheapest_first);
    if (reproduces(work, &trials[1]) && trials[1].columns_left <= trials[0].columns_left)
        trials[0].suspects[so_far->count].rival = trials[1].suspects[so_far->count].cause;
    return trials[0];
}

/* An early suspect may only have stood in for later ones. */
static fit without_bystanders(fitter *work, fit best)
{
    for (int n = best.count - 1; n >= 0 && best.count > 1; n--) {
        fit fewer = best;
        fewer.suspects[n] = fewer.suspects[--fewer.count];
        fewer = refined(work, weighed(work, fewer));
        best = reproduces(work, &fewer) ? fewer : best;
    }
    return best;
}

/* Keeps only the digits that matter. */
static fit with_short_factors(fitter *work, fit best)
{
    for (int n = 0; n < best.count; n++)
        for (int digits = 1; digits <= 9; digits++) {
            const double factor =
                strtod(wsm5_phrase("%.*g", digits, best.suspects[n].factor).text, NULL);
            const fit shorter = with_factor(work, best, n, factor);
            if (shorter.cost <= 1.02 * best.cost && shorter.columns_left <= best.columns_left) {
                best = shorter;
                break;
            }
        }
    return best;
}

static fit search(fitter *work)
{
    fit best = weighed(work, (fit){0});
    work->columns_over = best.columns_left;
    while (best.count < MOST_SUSPECTS && !(reproduces(work, &best) && best.columns_left == 0)) {
        const fit next = with_one_more(work, &best);
        if (best.count == 0 && !is_lever(next.suspects->cause) && next.cost < best.cost / 2)
            work->nearest = *next.suspects;
        const bool has_answer = reproduces(work, &best);
        if (has_answer ? best.columns_left - next.columns_left < FEWEST_IN_SINGLE
                       : !(next.cost < 0.99 * best.cost))
            break;
        best = next;
    }
    if (!reproduces(work, &best))
        return (fit){0};
    best = with_short_factors(work, without_bystanders(work, best));
    for (int n = best.count - 1; n >= 0; n--)
        if (is_rounding(work->sample->of, &best.suspects[n]))
            best.suspects[n] = best.suspects[--best.count];
    return best;
}

wsm5_status fit_factors(const batch *sample, fit *best, suspect *nearest, wsm5_error *error)
{
    fitter work = {sample, .nearest.cause = NO_CAUSE, .error = error};
    BATCH_ROOM(sample, work.model);
    POOL_ROOM(sample->memory, work.cells, sample->length + 1);
    for (int n = 0; n < MOST_SUSPECTS; n++)
        BATCH_ROOM(sample, work.nudged[n]);
    *best = search(&work);
    *nearest = work.nearest;
    return work.status;
}
