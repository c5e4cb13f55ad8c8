#include "run/derivatives/checks.h"

#include <float.h>
#include <math.h>

#include "api/step.h"

enum { START, CHANGE, STEPPED, SLOPES, UP, DOWN, PATH, STATES = PATH + LONG_RUN };

/* The states are views of the room, with or without diagnostics. */
typedef struct trial {
    wsm5_context *context;
    wsm5_scheme scheme;
    const lever_set *levers;
    const dataset *sample;
    bool is_for_double; /* as for the step itself, single precision then need only be finite */
    direction whole;
    dataset room[STATES];
    wsm5_state state[STATES];
    findings *found;
    wsm5_error *error;
} trial;

#define SUM(...) ((terms){{__VA_ARGS__}})
#define FOR_EACH_COLUMN(i) for (int i = 0; (i) < t->sample->state.ni; (i)++)

static void count(tally *into, double value, double limit)
{
    into->count++;
    into->misses += !(value <= limit);
    into->worst = fmax(into->worst, isnan(value) ? INFINITY : value);
}

static wsm5_status make_room(trial *t, wsm5_precision precision)
{
    for (int n = 0; n < STATES; n++) {
        dataset_free(&t->room[n]);
        WSM5_TRY(dataset_convert(t->sample, precision, &t->room[n], t->error));
    }
    return WSM5_OK;
}

static void begin(trial *t, bool diagnostics)
{
    for (int n = 0; n < STATES; n++)
        t->state[n] =
            wsm5_keeping(&t->room[n].state, diagnostics ? ALL_ROLES : ALL_ROLES & ~ROLE_DIAGNOSTIC);
    set_to(&t->state[CHANGE], SUM({1, &t->whole.change.state}));
}

static void copy_state(trial *t, int from, int to)
{
    wsm5_copy_fields(&t->state[from], &t->state[to], ALL_ROLES, 0, 1);
}

static wsm5_status take_tangent(trial *t, const wsm5_lever *levers, int steps)
{
    copy_state(t, START, STEPPED);
    copy_state(t, CHANGE, SLOPES);
    wsm5_use_levers(t->context, t->levers);
    for (int step = 0; step < steps; step++) {
        copy_state(t, STEPPED, PATH + step);
        WSM5_TRY(wsm5_tangent(t->context, &t->state[STEPPED], &t->state[SLOPES], levers,
                              t->sample->delt, t->error));
    }
    return WSM5_OK;
}

/* To both sides. */
static wsm5_status step_moved(trial *t, const wsm5_lever *levers, const lever_id *ids, double h)
{
    for (int side = UP; side <= DOWN; side++, h = -h) {
        lever_set moved = *t->levers;
        for (int n = 0; levers[n].name; n++) {
            moved.values[ids[n]] = lever_value(t->scheme, t->levers, ids[n]) + h * levers[n].slope;
            moved.given[ids[n]] = true;
        }
        wsm5_use_levers(t->context, &moved);
        set_to(&t->state[side], SUM({1, &t->state[START]}, {h, &t->state[CHANGE]}));
        WSM5_TRY(wsm5_step(t->context, &t->state[side], t->sample->delt, t->error));
    }
    return WSM5_OK;
}

/* Of the central difference from this state. */
static by_column difference_less(const trial *t, double h, int state)
{
    return norm_of(SUM({1, &t->state[UP]}, {-1, &t->state[DOWN]}, {-2 * h, &t->state[state]}));
}

/* The best h counts, since rounding spoils the small ones, and curvature or a jump the large. */
static wsm5_status check_differences(trial *t, bool diagnostics)
{
    begin(t, diagnostics);
    WSM5_TRY(take_tangent(t, t->whole.levers, 1));
    const by_column size = norm_of(SUM({1, &t->state[SLOPES]}));
    by_column best = {0}, remainders[2];
    for (int digits = 4; digits <= 8; digits++) {
        const double h = pow(10, -digits);
        WSM5_TRY(step_moved(t, t->whole.levers, t->whole.ids, h));
        const by_column error = difference_less(t, h, SLOPES);
        FOR_EACH_COLUMN (i)
            best.of[i] =
                fmin(digits > 4 ? best.of[i] : INFINITY, error.of[i] / (2 * h * size.of[i]));
        if (digits <= 5)
            remainders[digits - 4] =
                norm_of(SUM({1, &t->state[UP]}, {-1, &t->state[STEPPED]}, {-h, &t->state[SLOPES]}));
    }
    FOR_EACH_COLUMN (i) {
        count(&t->found->differences, best.of[i], DIFFERENCE_LIMIT);
        const double order = log10(remainders[0].of[i] / remainders[1].of[i]);
        if (!(remainders[0].of[i] < 1e-10)) /* where the step is linear, but for rounding */
            t->found->orders[lround(fmin(fmax(order * BINS_IN_AN_ORDER, 0), ORDER_BINS - 1))]++;
    }
    return WSM5_OK;
}

/* Over what the physics adds to the change. Under 1e-4 of that, the rounding of th hides the
 * answer. */
static wsm5_status check_alone(trial *t, const wsm5_lever *levers, const lever_id *ids, tally *into)
{
    WSM5_TRY(take_tangent(t, levers, 1));
    const by_column physics = norm_of(SUM({1, &t->state[SLOPES]}, {-1, &t->state[CHANGE]}));
    by_column best = {0};
    bool acts[MOST_COLUMNS] = {0}, is_open = true;
    for (int n = 0; n < 6 && is_open; n++) {
        static const double steps[] = {1e-4, 1e-5, 1e-3, 1e-6, 1e-2, 1e-7};
        const double h = steps[n];
        WSM5_TRY(step_moved(t, levers, ids, h));
        const by_column error = difference_less(t, h, SLOPES);
        const by_column found = n ? error : difference_less(t, h, CHANGE);
        is_open = false;
        FOR_EACH_COLUMN (i) {
            acts[i] = n ? acts[i] : !(physics.of[i] <= 1e-4 && found.of[i] / (2 * h) <= 1e-4);
            best.of[i] = fmin(n ? best.of[i] : INFINITY, error.of[i] / (2 * h * physics.of[i]));
            is_open |= acts[i] && best.of[i] > ALONE_LIMIT;
        }
    }
    FOR_EACH_COLUMN (i)
        if (acts[i])
            count(into, best.of[i], ALONE_LIMIT);
    return WSM5_OK;
}

static wsm5_status check_each_alone(trial *t)
{
    begin(t, false);
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        if (!wsm5_field(&t->state[START], field) || !wsm5_fields[field].has_levels)
            continue;
        wsm5_state only = wsm5_keeping(&t->whole.change.state, 0);
        wsm5_set_field(&only, field, wsm5_field(&t->whole.change.state, field));
        set_to(&t->state[CHANGE], SUM({1, &only}));
        WSM5_TRY(check_alone(t, &(wsm5_lever){0}, NULL, &t->found->fields_alone[field]));
    }
    set_to(&t->state[CHANGE], SUM({0}));
    for (int n = 0; t->whole.levers[n].name; n++) {
        const lever_id *id = &t->whole.ids[n];
        const wsm5_lever only[] = {
            {t->whole.levers[n].name, lever_value(t->scheme, t->levers, *id)}, {0}};
        WSM5_TRY(check_alone(t, only, id, &t->found->levers_alone[*id]));
    }
    return WSM5_OK;
}

static void count_bits(const trial *t, int a, int b, tally *into)
{
    bool differ = false;
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const void *array = wsm5_field(&t->state[a], field);
        differ |= array && memcmp(array, wsm5_field(&t->state[b], field),
                                  array_bytes(&t->state[a], field)) != 0;
    }
    count(into, differ, 0);
}

static wsm5_status check_bits(trial *t, wsm5_context *gpu)
{
    WSM5_TRY(take_tangent(t, t->whole.levers, LONG_RUN));
    copy_state(t, START, UP);
    for (int step = 0; step < LONG_RUN; step++)
        WSM5_TRY(wsm5_step(t->context, &t->state[UP], t->sample->delt, t->error));
    count_bits(t, STEPPED, UP, &t->found->values);
    if (!gpu)
        return WSM5_OK;
    copy_state(t, SLOPES, DOWN);
    t->context = gpu;
    WSM5_TRY(take_tangent(t, t->whole.levers, LONG_RUN));
    count_bits(t, STEPPED, UP, &t->found->gpu_bits);
    count_bits(t, SLOPES, DOWN, &t->found->gpu_bits);
    return WSM5_OK;
}

/* <w, tangent(change)> = <adjoint(w), change>. A lever's gradient is a sum over the columns, so
 * with levers the sample is judged as a whole. */
static wsm5_status check_product(trial *t, int steps, bool with_levers)
{
    wsm5_lever gradients[LEVER_COUNT + 1] = {{0}};
    for (int n = 0; with_levers && t->whole.levers[n].name; n++)
        gradients[n].name = t->whole.levers[n].name;
    WSM5_TRY(take_tangent(t, with_levers ? t->whole.levers : NULL, steps));
    choose_weights(&t->state[UP]);
    const by_column size = norm_of(SUM({1, &t->state[SLOPES]}));
    const by_column left = product_of(&t->state[UP], &t->state[SLOPES], ROLES_WRITTEN);
    for (int step = steps - 1; step >= 0; step--)
        WSM5_TRY(wsm5_adjoint(t->context, &t->state[PATH + step], &t->state[UP], gradients,
                              t->sample->delt, t->error));
    const by_column right = product_of(&t->state[UP], &t->state[CHANGE], ROLES_READ);

    const wsm5_precision precision = t->state[START].precision;
    tally *into = t->is_for_double && precision == WSM5_SINGLE
                      ? &t->found->finite
                      : &t->found->products[precision][steps > 1];
    double whole_error = 0, whole_size = 0;
    FOR_EACH_COLUMN (i) {
        whole_error += left.of[i] - right.of[i];
        whole_size = hypot(whole_size, size.of[i]);
        if (!with_levers)
            count(into, fabs(left.of[i] - right.of[i]) / size.of[i], DBL_MAX);
    }
    for (int n = 0; gradients[n].name; n++)
        whole_error -= gradients[n].slope * t->whole.levers[n].slope;
    count(into, fabs(whole_error) / whole_size, DBL_MAX);
    return WSM5_OK;
}

static wsm5_status check_all(trial *t, wsm5_context *cpu, wsm5_context *gpu)
{
    WSM5_TRY(dataset_copy(t->sample, &t->whole.change, t->error));
    choose_direction(t->sample, t->scheme, t->levers, &t->whole);
    wsm5_context *const contexts[] = {cpu, gpu, NULL};
    for (wsm5_precision precision = WSM5_SINGLE; precision <= WSM5_DOUBLE; precision++) {
        WSM5_TRY(make_room(t, precision));
        begin(t, true);
        for (int n = 0; (t->context = contexts[n]); n++) {
            WSM5_TRY(wsm5_set_constants(t->context, &t->sample->constants, t->error));
            WSM5_TRY(wsm5_set_floor(t->context, 0, t->error));
            for (int kind = 0; kind < 4; kind++)
                WSM5_TRY(check_product(t, kind < 2 ? 1 : LONG_RUN, kind % 2));
        }
        t->context = cpu;
        WSM5_TRY(check_bits(t, gpu));
    }
    t->context = cpu;
    WSM5_TRY(check_differences(t, false));
    WSM5_TRY(check_differences(t, true));
    return check_each_alone(t);
}

wsm5_status check_sample(wsm5_context *cpu, wsm5_context *gpu, const suite_case *item,
                         const dataset *sample, findings *found, wsm5_error *error)
{
    trial t = {.scheme = item->scheme,
               .levers = &item->levers,
               .sample = sample,
               .found = found,
               .error = error,
               .is_for_double = item->tolerance == TOLERANCE_DOUBLE};
    const wsm5_status status = check_all(&t, cpu, gpu);
    for (int n = 0; n < STATES; n++)
        dataset_free(&t.room[n]);
    dataset_free(&t.whole.change);
    found->cases++;
    return status;
}
