/* What the parts of the derivatives' library share. */
#pragma once

#include "api/context.h"
#include "derivatives/job.h"
#include "schemes/levers.h"

typedef enum derivative { TANGENT, ADJOINT } derivative;

/* A call that has been accepted. The strides of its states are spelled out. */
typedef struct derivative_call {
    derivative kind;
    const derivative_kernel *kernel;
    wsm5_state state, slopes;
    derivative_job job;
    double sums[COEFFICIENT_ROOM]; /* the adjoint's gradients by the job's coefficients */
} derivative_call;

/* kernels.c */
wsm5_status wsm5_find_derivative(const wsm5_context *context, derivative kind,
                                 wsm5_precision precision, const derivative_kernel **found,
                                 wsm5_error *error);

/* levers.c. The derivative of each coefficient by a lever, at the context's values. */
typedef struct lever_effect {
    lever_id lever;
    double on[COEFFICIENT_ROOM];
} lever_effect;

wsm5_status wsm5_find_effect(const wsm5_context *context, const char *name, double dt,
                             lever_effect *effect, wsm5_error *error);

/* workers.c. The job has its table, its slopes and its floor. */
wsm5_status wsm5_run_derivative(wsm5_context *context, derivative_call *call, wsm5_error *error);
