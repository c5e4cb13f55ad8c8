/* What can make a result differ: a lever, or one of the circumstances of the call. */
#include "explain/parts.h"

#define AS_CIRCUMSTANCE(name) {#name, offsetof(wsm5_constants, name), 0.5, 2},

static const struct circumstance {
    const char *name;
    size_t member;
    double least, most; /* of the factor */
} circumstances[CAUSE_COUNT - FIRST_CIRCUMSTANCE] = {
    {"dt", 0, 0.01, 100},        {"substeps", 0, 1e-3, 1e3}, {"den", 0, 0.5, 2},
    {"den_by_vapour", 0, -2, 4}, {"constants", 0, 0, 1},     FOR_EACH_CONSTANT(AS_CIRCUMSTANCE)};

static double *constant_in(wsm5_constants *constants, cause_id cause)
{
    return (double *)(void *)((char *)constants + circumstances[cause - FIRST_CIRCUMSTANCE].member);
}

const char *cause_name(cause_id cause)
{
    return is_lever(cause) ? wsm5_levers[cause].name
                           : circumstances[cause - FIRST_CIRCUMSTANCE].name;
}

bool has_cause(const subject *of, cause_id cause)
{
    if (cause != CAUSE_WRFS_CONSTANTS)
        return !is_lever(cause) || has_lever(of->scheme, (lever_id)cause);
    wsm5_constants wrfs = *wsm5_wrf_constants();
    int others = 0;
    for (cause_id one = FIRST_CONSTANT; one < CAUSE_COUNT; one++)
        others += (float)*constant_in(&wrfs, one) != (float)usual_value_of(of, one);
    return others > 1;
}

double usual_value_of(const subject *of, cause_id cause)
{
    wsm5_constants constants = of->constants;
    if (is_lever(cause))
        return wsm5_usual_value(of->scheme, (lever_id)cause);
    if (cause == CAUSE_SUBSTEPS)
        return substeps_in(wsm5_schemes[of->scheme]->parameters, of->dt);
    return cause == CAUSE_DT         ? of->dt
           : cause >= FIRST_CONSTANT ? *constant_in(&constants, cause)
                                     : 1;
}

double factor_within_range(const subject *of, cause_id cause, double factor)
{
    const double usual = usual_value_of(of, cause);
    if (is_lever(cause))
        return fmin(fmax(factor, wsm5_levers[cause].least / usual),
                    wsm5_levers[cause].most / usual);
    if (cause == CAUSE_SUBSTEPS)
        return fmax(round(factor * usual), 1) / usual;
    if (cause == FIRST_CONSTANT) /* the freezing point */
        return fmin(fmax(factor, 0.98), 1.02);
    const struct circumstance *row = &circumstances[cause - FIRST_CIRCUMSTANCE];
    return fmin(fmax(factor, row->least),
                cause == CAUSE_DT ? fmin(row->most, WSM5_MAX_DT / usual) : row->most);
}

/* Of the input, in the batch's spare array. */
static double *with_other_density(const batch *columns, double factor, double per_vapour)
{
    const int first = columns->starts[FIELD_DEN], count = columns->levels * columns->count;
    const double *vapour = columns->input + columns->starts[FIELD_Q];
    memcpy(columns->spare, columns->input, (size_t)columns->whole_length * sizeof(double));
    for (int n = 0; n < count; n++)
        columns->spare[first + n] *= factor * (1 + per_vapour * vapour[n]);
    return columns->spare;
}

wsm5_status step_with_suspects(const batch *columns, const suspect *suspects, int count,
                               double *stepped, wsm5_error *error)
{
    const subject *of = columns->of;
    lever_set levers = {0};
    wsm5_constants constants = of->constants;
    double dt = of->dt, on_density = 1, per_vapour = 0;
    for (const suspect *one = suspects; one < suspects + count; one++) {
        const double value =
            factor_within_range(of, one->cause, one->factor) * usual_value_of(of, one->cause);
        if (is_lever(one->cause)) {
            levers.given[one->cause] = true;
            levers.values[one->cause] = value;
        } else if (one->cause >= FIRST_CONSTANT) {
            *constant_in(&constants, one->cause) = value;
        }
        dt = one->cause == CAUSE_DT ? fmin(value, WSM5_MAX_DT) : dt;
        levers.substeps = one->cause == CAUSE_SUBSTEPS ? (int)lround(value) : levers.substeps;
        on_density = one->cause == CAUSE_DENSITY ? value : on_density;
        per_vapour = one->cause == CAUSE_MOISTURE ? value - 1 : per_vapour;
        if (one->cause == CAUSE_WRFS_CONSTANTS && value < 0.5)
            constants = *wsm5_wrf_constants();
    }
    double *read = on_density == 1 && per_vapour == 0
                       ? columns->input
                       : with_other_density(columns, on_density, per_vapour);
    memcpy(stepped, columns->input, (size_t)columns->length * sizeof *stepped);
    /* Constants that are refused leave the input's, and so explain nothing. */
    (void)wsm5_set_constants(of->context, &constants, NULL);
    WSM5_TRY(batch_advance(columns, &levers, dt, WSM5_DOUBLE, stepped, read, error));
    return wsm5_set_constants(of->context, &of->constants, error);
}
