#include "run/timing/entrant.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/quantile.h"

enum { FEWEST_ROUNDS = 3, MOST_ROUNDS = 31 };
static const double race_seconds = 2;

void entrant_open(entrant *self, workload *load, entrant_spec spec)
{
    *self = (entrant){.spec = spec, .load = load, .info = WSM5_INFO_INIT};
    self->spec.config.size = sizeof spec.config;
    self->spec.config.scheme = load->shape.scheme;
    snprintf(self->title, sizeof self->title, "%s", spec.method->title);
    self->status = spec.method->open(self);
}

void entrant_close(entrant *self)
{
    if (self->pinned.memory)
        wsm5_unpin(self->context, self->pinned.memory, NULL);
    free(self->pinned.memory);
    domain_free(&self->slopes);
    wsm5_destroy(self->context);
    gpu_free(self->on_host);
    gpu_free(self->on_device);
}

typedef enum round_kind { ROUND_WARM_UP, ROUND_TIMED, ROUND_LAST } round_kind;

static void take_turn(entrant *self, round_kind kind)
{
    const method *how = self->spec.method;
    double seconds = 0;
    if (self->status == WSM5_OK)
        self->status = how->time(self, &seconds);
    if (self->status != WSM5_OK || kind == ROUND_WARM_UP)
        return;
    self->samples[self->sample_count++] = seconds;
    if (kind == ROUND_LAST && how->verify) {
        self->status = how->verify(self);
        self->wrong = self->status == WSM5_BAD_VALUE;
    }
}

static void run_round(entrant *entrants, int count, round_kind kind)
{
    for (int n = 0; n < count; n++)
        take_turn(&entrants[n], kind);
}

void race(entrant *entrants, int count, int repeats)
{
    run_round(entrants, count, ROUND_WARM_UP);
    const int fewest = repeats ? repeats : FEWEST_ROUNDS, most = repeats ? repeats : MOST_ROUNDS;
    const double deadline = seconds_now() + race_seconds;
    for (int round = 1; round < fewest || (round < most && seconds_now() < deadline); round++)
        run_round(entrants, count, ROUND_TIMED);
    run_round(entrants, count, ROUND_LAST);
}

timing timing_of(const double *samples, int count)
{
    if (count == 0)
        return (timing){0, NAN, NAN, NAN, NAN};
    double sorted[MOST_REPEATS];
    memcpy(sorted, samples, (size_t)count * sizeof *sorted);
    const double upper = quantile(sorted, count, 0.5),
                 median = (sorted[(count - 1) / 2] + upper) / 2;
    const double middle_half = quantile(sorted, count, 0.75) - quantile(sorted, count, 0.25);
    return (timing){count, median, sorted[0], sorted[count - 1], middle_half / median};
}

double median_seconds(const entrant *self)
{
    return self->status == WSM5_OK ? timing_of(self->samples, self->sample_count).median : NAN;
}
