/* Makes one slope 1 % too large, for the checks to find. PLANTED names a lever, whose slope is
 * wrong in both derivatives alike, or is "adjoint" for the gradient by qr alone. */
#include <stdlib.h>

#include "io/dataset.h"
#include "physics/levers.h"
#include "wsm5_derivatives.h"

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
__typeof__(wsm5_tangent) __real_wsm5_tangent, __wrap_wsm5_tangent;
__typeof__(wsm5_adjoint) __real_wsm5_adjoint, __wrap_wsm5_adjoint;

static bool is_planted(const char *name)
{
    const char *planted = getenv("PLANTED");
    return planted && strcmp(planted, name) == 0;
}

wsm5_status __wrap_wsm5_tangent(wsm5_context *context, const wsm5_state *state,
                                const wsm5_state *change, const wsm5_lever *levers, double dt,
                                wsm5_error *error)
{
    wsm5_lever wrong[LEVER_COUNT + 1] = {{0}};
    for (int n = 0; levers && levers[n].name; n++)
        wrong[n] =
            (wsm5_lever){levers[n].name, levers[n].slope * (is_planted(levers[n].name) ? 1.01 : 1)};
    return __real_wsm5_tangent(context, state, change, wrong, dt, error);
}

wsm5_status __wrap_wsm5_adjoint(wsm5_context *context, const wsm5_state *state,
                                const wsm5_state *gradient, wsm5_lever *levers, double dt,
                                wsm5_error *error)
{
    wsm5_lever *wrong = levers;
    while (wrong->name && !is_planted(wrong->name))
        wrong++;
    const double before = wrong->slope;
    const wsm5_status status = __real_wsm5_adjoint(context, state, gradient, levers, dt, error);
    wrong->slope += 0.01 * (wrong->slope - before);
    for (int64_t n = 0; is_planted("adjoint") && n < field_length(gradient, FIELD_QR); n++)
        set_real_at(gradient->qr, gradient->precision, n,
                    1.01 * real_at(gradient->qr, gradient->precision, n));
    return status;
}
/* NOLINTEND(bugprone-reserved-identifier) */
