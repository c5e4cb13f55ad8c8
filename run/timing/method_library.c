/* Timing our own library, on the CPU and on the GPU. */
#include "base/clock.h"
#include "base/error.h"
#include "base/words.h"
#include "run/timing/entrant.h"

/* Again after the calls, since a GPU's block is fitted to the grid. */
static wsm5_status describe(entrant *self)
{
    const wsm5_info *info = &self->info;
    WSM5_TRY(wsm5_describe(self->context, self->load->shape.precision, self->load->shape.nk,
                           &self->info, &self->error));
    if (wsm5_is_gpu(info->backend))
        snprintf(self->title, sizeof self->title, "%s, %dx%d", self->spec.method->title,
                 info->block_columns, info->block_threads);
    else
        snprintf(self->title, sizeof self->title, "%s, %d thread%s",
                 wsm5_backend_name(info->backend), info->threads, plural(info->threads));
    return WSM5_OK;
}

static wsm5_status open_context(entrant *self)
{
    WSM5_TRY(wsm5_create(&self->spec.config, &self->context, &self->error));
    WSM5_TRY(wsm5_set_constants(self->context, &self->load->tile.constants, &self->error));
    return describe(self);
}

static wsm5_status open_on_cpu(entrant *self)
{
    WSM5_TRY(open_context(self));
    return workload_place(self->load, MEMORY_ORDINARY, &self->error);
}

static wsm5_status open_on_gpu(entrant *self)
{
    WSM5_TRY(open_context(self));
    WSM5_TRY(gpu_open(&self->spec.config, &self->error));
    return workload_place(self->load, self->spec.method->memory, &self->error);
}

static const domain *host_arrays(const entrant *self)
{
    return &self->load->on_host[self->spec.method->memory];
}

static wsm5_status time_call_on(entrant *self, const wsm5_state *state, double *seconds)
{
    const double start = seconds_now();
    WSM5_TRY(wsm5_step(self->context, state, self->load->shape.dt, &self->error));
    *seconds = seconds_now() - start;
    return WSM5_OK;
}

static wsm5_status time_whole_call(entrant *self, double *seconds)
{
    WSM5_TRY(workload_restore(self->load, self->spec.method->memory, &self->error));
    return time_call_on(self, &host_arrays(self)->state, seconds);
}

static wsm5_status verify_host_arrays(entrant *self)
{
    WSM5_TRY(describe(self));
    return domain_verify(host_arrays(self), &self->load->expected.state, &self->error);
}

static wsm5_status open_pinned(entrant *self)
{
    WSM5_TRY(open_on_gpu(self));
    WSM5_TRY(haloed_allocate(&host_arrays(self)->state, &self->pinned, &self->error));
    return wsm5_pin(self->context, self->pinned.memory, self->pinned.bytes, &self->error);
}

static wsm5_status time_pinned(entrant *self, double *seconds)
{
    WSM5_TRY(workload_restore(self->load, self->spec.method->memory, &self->error));
    wsm5_copy_fields(&host_arrays(self)->state, &self->pinned.state, ALL_ROLES, 0, 1);
    return time_call_on(self, &self->pinned.state, seconds);
}

static wsm5_status verify_pinned(entrant *self)
{
    wsm5_copy_fields(&self->pinned.state, &host_arrays(self)->state, ALL_ROLES, 0, 1);
    return verify_host_arrays(self);
}

/* The clock itself costs a few microseconds, which a batch of small launches shares. */
static wsm5_status time_kernel(entrant *self, double *seconds)
{
    const workload *load = self->load;
    for (int n = 0; n < load->replica_count; n++)
        WSM5_TRY(domain_restore(&load->replicas[n], &load->band_on_device.state, &self->error));
    WSM5_TRY(gpu_start_clock(&self->error));
    for (int n = 0; n < load->replica_count; n++)
        WSM5_TRY(wsm5_step(self->context, &load->replicas[n].state, load->shape.dt, &self->error));
    WSM5_TRY(gpu_stop_clock(seconds, &self->error));
    *seconds /= load->replica_count;
    return WSM5_OK;
}

static wsm5_status verify_replicas(entrant *self)
{
    const workload *load = self->load;
    for (int n = 0; n < load->replica_count; n++)
        WSM5_TRY(domain_verify(&load->replicas[n], &load->expected.state, &self->error));
    return describe(self);
}

#define ON_HOST_ARRAYS(kind)                                                                       \
    .proof = "identical", .memory = (kind), .time = time_whole_call, .verify = verify_host_arrays

const method on_cpu = {"cpu", "CPU", .open = open_on_cpu, ON_HOST_ARRAYS(MEMORY_ORDINARY)};
const method gpu_ordinary = {"gpu_ordinary", "GPU, ordinary arrays", .open = open_on_gpu,
                             ON_HOST_ARRAYS(MEMORY_ORDINARY)};
const method gpu_page_locked = {"gpu_page_locked", "GPU, allocated pinned", .open = open_on_gpu,
                                ON_HOST_ARRAYS(MEMORY_PAGE_LOCKED)};
const method gpu_pinned = {.id = "gpu_pinned",
                           .title = "GPU, pinned arrays with halos",
                           .proof = "identical",
                           .memory = MEMORY_ORDINARY,
                           .open = open_pinned,
                           .time = time_pinned,
                           .verify = verify_pinned};
const method gpu_resident = {.id = "gpu_kernel",
                             .title = "GPU kernel",
                             .proof = "identical",
                             .memory = MEMORY_DEVICE,
                             .open = open_on_gpu,
                             .time = time_kernel,
                             .verify = verify_replicas};
