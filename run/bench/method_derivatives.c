/* Timing the tangent and the adjoint by all of the state, which is also its own change or gradient.
 */
#include "run/bench/method_derivatives.h"

#include "base/clock.h"
#include "wsm5_derivatives.h"

static bool on_device(const entrant *self)
{
    return self->spec.method->memory == MEMORY_DEVICE;
}

static const domain *arrays_of(const entrant *self)
{
    return on_device(self) ? self->load->replicas : &self->load->on_host[MEMORY_ORDINARY];
}

static wsm5_status open_with_slopes(entrant *self)
{
    WSM5_TRY((on_device(self) ? gpu_resident : on_cpu).open(self));
    snprintf(self->title, sizeof self->title, "%s, %s", wsm5_backend_name(self->info.backend),
             self->spec.method->title);
    return domain_allocate(&self->load->band.state, self->load->shape.nj, self->spec.method->memory,
                           &self->slopes, &self->error);
}

static wsm5_status time_derivative(entrant *self, bool is_adjoint, double *seconds)
{
    const workload *load = self->load;
    const wsm5_state *band = on_device(self) ? &load->band_on_device.state : &load->band.state;
    const wsm5_state *state = &arrays_of(self)->state, *slopes = &self->slopes.state;
    WSM5_TRY(domain_restore(arrays_of(self), band, &self->error));
    WSM5_TRY(domain_restore(&self->slopes, band, &self->error));
    if (on_device(self))
        WSM5_TRY(gpu_start_clock(&self->error));
    const double start = seconds_now();
    WSM5_TRY(is_adjoint
                 ? wsm5_adjoint(self->context, state, slopes, NULL, load->shape.dt, &self->error)
                 : wsm5_tangent(self->context, state, slopes, NULL, load->shape.dt, &self->error));
    *seconds = seconds_now() - start;
    return on_device(self) ? gpu_stop_clock(seconds, &self->error) : WSM5_OK;
}

static wsm5_status time_tangent(entrant *self, double *seconds)
{
    return time_derivative(self, false, seconds);
}

static wsm5_status time_adjoint(entrant *self, double *seconds)
{
    return time_derivative(self, true, seconds);
}

static wsm5_status verify_values(entrant *self)
{
    return domain_verify(arrays_of(self), &self->load->expected.state, &self->error);
}

#define TANGENT(id, memory)                                                                        \
    {                                                                                              \
        id, "tangent", "identical", memory, open_with_slopes, time_tangent, verify_values          \
    }
#define ADJOINT(id, memory)                                                                        \
    {                                                                                              \
        id, "adjoint", "unchecked", memory, open_with_slopes, time_adjoint, NULL                   \
    }
const method cpu_tangent = TANGENT("cpu_tangent", MEMORY_ORDINARY);
const method cpu_adjoint = ADJOINT("cpu_adjoint", MEMORY_ORDINARY);
const method gpu_tangent = TANGENT("gpu_tangent", MEMORY_DEVICE);
const method gpu_adjoint = ADJOINT("gpu_adjoint", MEMORY_DEVICE);
