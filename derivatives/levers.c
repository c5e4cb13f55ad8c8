/* Levers act through the coefficients. Built in double, for their layout. */
#include <stddef.h>

#include "base/error.h"
#include "derivatives/parts.h"
#include "physics/coefficients.h"

/* Each coefficient is smooth in a setting, so differences of fourth order give it 10 digits, and
 * coefficients.c need not know of them. */
static void differentiate(const wsm5_context *context, double dt, lever_effect *effect)
{
    const double at = lever_value(context->config.scheme, &context->levers, effect->lever),
                 h = at / 2048;
    const double steps[] = {h, -h, 2 * h, -2 * h};
    coefficient_table tables[4];
    lever_set moved = context->levers;
    moved.given[effect->lever] = true;
    for (int n = 0; n < 4; n++) {
        moved.values[effect->lever] = at + steps[n];
        wsm5_fill_coefficients(&tables[n], wsm5_schemes[context->config.scheme]->parameters, &moved,
                               WSM5_DOUBLE, &context->constants, dt);
    }
    for (size_t n = 0; n < sizeof(all_coefficients) / sizeof(real); n++) {
        const double near = tables[0].in_double[n] - tables[1].in_double[n];
        const double far = tables[2].in_double[n] - tables[3].in_double[n];
        effect->on[n] = (8 * near - far) / (12 * h);
    }
}

wsm5_status wsm5_find_effect(const wsm5_context *context, const char *name, double dt,
                             lever_effect *effect, wsm5_error *error)
{
    lever_id lever = 0;
    WSM5_TRY(wsm5_find_lever(context->config.scheme, ANY_LEVER, name, &lever, error));
    if (only_moves_a_jump(lever))
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "%s only moves a jump, so it has no slope",
                         wsm5_levers[lever].name);
    if (lever_value(context->config.scheme, &context->levers, lever) == 0)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         "%s is 0, where its slope would be wrong; start it from a small factor",
                         wsm5_levers[lever].name);
    *effect = (lever_effect){.lever = lever};
    if (kind_of_lever(lever) == LEVER_SET)
        differentiate(context, dt, effect);
    else
        effect->on[offsetof(coefficients, factors) / sizeof(real) + lever] = 1;
    return WSM5_OK;
}
