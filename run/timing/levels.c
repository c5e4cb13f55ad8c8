/* The same weather on another number of levels, or with the levels fastest. */
#include "run/timing/workload.h"

#include <math.h>
#include <string.h>

#include "base/error.h"

static void interpolate_field(const wsm5_state *from, const wsm5_state *to, field_id field)
{
    const double thinning = (double)from->nk / (double)to->nk;
    const double scale = field == FIELD_DELZ ? thinning : 1;
    const void *source = wsm5_field(from, field);
    void *target = wsm5_field(to, field);
    for (int64_t k = 0; k < to->nk; k++) {
        const double centre = ((double)k + 0.5) * thinning - 0.5;
        const double place = fmin(fmax(centre, 0), (double)from->nk - 1);
        const int64_t lower = (int64_t)floor(place), upper = (int64_t)ceil(place);
        for (int64_t j = 0; j < to->nj; j++) {
            for (int64_t i = 0; i < to->ni; i++) {
                const int64_t ground = i + j * from->nk * from->ni;
                const double below = real_at(source, from->precision, ground + lower * from->ni);
                const double above = real_at(source, from->precision, ground + upper * from->ni);
                set_real_at(target, to->precision, i + (k + j * to->nk) * to->ni,
                            scale * (below + (place - (double)lower) * (above - below)));
            }
        }
    }
}

wsm5_status interpolate_levels(const dataset *from, int64_t nk, dataset *to, wsm5_error *error)
{
    const wsm5_state *state = &from->state;
    WSM5_TRY(dataset_create(DATASET_INPUT, wsm5_scheme_for(wsm5_fields_of(state)), state->precision,
                            state->ni, nk, state->nj, to, error));
    to->delt = from->delt;
    to->constants = from->constants;
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        if (!wsm5_field(state, field))
            continue;
        if (wsm5_fields[field].has_levels)
            interpolate_field(state, &to->state, field);
        else
            memcpy(wsm5_field(&to->state, field), wsm5_field(state, field),
                   array_bytes(state, field));
    }
    return WSM5_OK;
}

wsm5_status put_levels_fastest(const dataset *from, dataset *to, wsm5_error *error)
{
    const wsm5_state *state = &from->state;
    const int64_t ni = state->ni, columns = ni * state->nj;
    WSM5_TRY(dataset_resize(from, 1, columns, to, error));
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const int64_t levels = wsm5_fields[field].has_levels ? state->nk : 1;
        for (int64_t column = 0; wsm5_field(state, field) && column < columns; column++)
            for (int64_t k = 0; k < levels; k++)
                set_real_at(wsm5_field(&to->state, field), state->precision, k + column * levels,
                            real_at(wsm5_field(state, field), state->precision,
                                    column % ni + (k + column / ni * levels) * ni));
    }
    return WSM5_OK;
}
