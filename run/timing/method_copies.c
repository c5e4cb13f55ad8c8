/* What the hardware takes just to move a workload's bytes. */
#include <math.h>

#include "base/clock.h"
#include "base/error.h"
#include "run/timing/entrant.h"

/* Both are far larger than any cache, and take long enough to hide the cost of starting a copy. */
static const size_t device_copy_bytes = (size_t)1 << 30;
static const size_t link_copy_bytes = (size_t)128 << 20;

typedef struct traffic {
    double read, written; /* bytes */
} traffic;

static traffic traffic_of(const workload *load, bool with_surface_fields)
{
    traffic sum = {0, 0};
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const field_info *info = &wsm5_fields[field];
        if (!wsm5_field(&load->band.state, field) || !(info->has_levels || with_surface_fields))
            continue;
        const double bytes = (double)row_bytes(&load->band.state, field) * (double)load->shape.nj;
        sum.read += info->read ? bytes : 0;
        sum.written += info->written ? bytes : 0;
    }
    return sum;
}

static wsm5_status open_traffic(entrant *self)
{
    WSM5_TRY(gpu_open(&self->spec.config, &self->error));
    return gpu_allocate(MEMORY_DEVICE, 2 * device_copy_bytes, &self->on_device, &self->error);
}

static wsm5_status time_traffic(entrant *self, double *seconds)
{
    double copy_seconds;
    WSM5_TRY(gpu_start_clock(&self->error));
    WSM5_TRY(gpu_queue_copy(QUEUE_MAIN, place_after(self->on_device, device_copy_bytes),
                            self->on_device, device_copy_bytes, &self->error));
    WSM5_TRY(gpu_stop_clock(&copy_seconds, &self->error));
    const double bytes_per_second = 2 * (double)device_copy_bytes / copy_seconds; /* in and out */
    const traffic bytes = traffic_of(self->load, false);
    *seconds = (bytes.read + bytes.written) / bytes_per_second;
    return WSM5_OK;
}

static wsm5_status open_bare_copy(entrant *self)
{
    WSM5_TRY(gpu_open(&self->spec.config, &self->error));
    WSM5_TRY(gpu_allocate(MEMORY_DEVICE, 2 * link_copy_bytes, &self->on_device, &self->error));
    return gpu_allocate(MEMORY_PAGE_LOCKED, 2 * link_copy_bytes, &self->on_host, &self->error);
}

static wsm5_status copy_piece(gpu_queue queue, memory_place to, memory_place from,
                              double *bytes_left, wsm5_error *error)
{
    const double bytes = fmin(*bytes_left, (double)link_copy_bytes);
    *bytes_left -= bytes;
    return bytes > 0 ? gpu_queue_copy(queue, to, from, (size_t)bytes, error) : WSM5_OK;
}

/* Up through the first halves of the buffers and, at the same time, down through the second. */
static wsm5_status time_bare_copy(entrant *self, double *seconds)
{
    const memory_place host = self->on_host, device = self->on_device;
    traffic left = traffic_of(self->load, true);
    WSM5_TRY(gpu_wait(&self->error));
    const double start = seconds_now();
    while (left.read > 0 || left.written > 0) {
        WSM5_TRY(copy_piece(QUEUE_MAIN, device, host, &left.read, &self->error));
        WSM5_TRY(copy_piece(QUEUE_SIDE, place_after(host, link_copy_bytes),
                            place_after(device, link_copy_bytes), &left.written, &self->error));
    }
    WSM5_TRY(gpu_wait(&self->error));
    *seconds = seconds_now() - start;
    return WSM5_OK;
}

const method traffic_time = {"traffic", "traffic time", .open = open_traffic, .time = time_traffic};
const method bare_copy = {"bare_copy", "bare two-way copy", .open = open_bare_copy,
                          .time = time_bare_copy};
