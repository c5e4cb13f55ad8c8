/* The tangent and the adjoint of wsm5_step; see docs/derivatives.md. Link with -lwsm5_derivatives.
 *
 * A change or a gradient is a state with the shape, precision and memory of the one that is
 * stepped, and strides of its own. An array that it lacks counts as 0, and gets no result. Both
 * calls wait for their results, also on a GPU. */
#ifndef WSM5_DERIVATIVES_H
#define WSM5_DERIVATIVES_H

#include "wsm5.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A list of these ends with a NULL name, and an empty one may be NULL. */
typedef struct wsm5_lever {
    const char *name;
    double slope; /* its change, or the gradient by it */
} wsm5_lever;

/* Steps the state, with the bits of wsm5_step, and with it its change. */
WSM5_API wsm5_status wsm5_tangent(wsm5_context *context, const wsm5_state *state,
                                  const wsm5_state *change, const wsm5_lever *levers, double dt,
                                  wsm5_error *error);

/* The transpose of that. It leaves the state, which is that before the step. The gradient comes as
 * that by the results, and leaves as that by the inputs. The gradients by the levers, and by what a
 * step only reads, are added to. */
WSM5_API wsm5_status wsm5_adjoint(wsm5_context *context, const wsm5_state *state,
                                  const wsm5_state *gradient, wsm5_lever *levers, double dt,
                                  wsm5_error *error);

/* A hydrometeor of at most this many kg/kg counts as fixed. A new context has 1e-6. */
WSM5_API wsm5_status wsm5_set_floor(wsm5_context *context, double amount, wsm5_error *error);

#ifdef __cplusplus
}
#endif

#endif
