/* Timing another implementation, through the function of wsm5_peer.h. */
#include <malloc.h>
#include <string.h>

#include "base/clock.h"
#include "base/error.h"
#include "compare/wording.h"
#include "run/timing/entrant.h"

/* gfortran puts automatic arrays on the heap. A young process hands that memory back after every
 * row and faults it in again, which a long-running model does not. That adds up to 50 % to WRF. */
static void keep_freed_memory(void)
{
#ifdef __GLIBC__
    enum { LARGEST_KEPT = 32 << 20 };
    mallopt(M_MMAP_THRESHOLD, LARGEST_KEPT);
    mallopt(M_TRIM_THRESHOLD, 16 * LARGEST_KEPT);
#endif
}

static wsm5_status open_peer(entrant *self)
{
    const char *path = self->spec.library, *slash = strrchr(path, '/');
    snprintf(self->title, sizeof self->title, "%s", slash ? slash + 1 : path);
    WSM5_TRY(peer_load(path, &self->port, &self->error));
    keep_freed_memory();
    return workload_place(self->load, MEMORY_ORDINARY, &self->error);
}

static wsm5_status time_peer(entrant *self, double *seconds)
{
    const workload *load = self->load;
    const workload_shape *shape = &load->shape;
    const domain *arrays = &load->on_host[MEMORY_ORDINARY];
    WSM5_TRY(workload_restore(load, MEMORY_ORDINARY, &self->error));
    const double start = seconds_now();
    const wsm5_status status = peer_step(&self->port, &arrays->state, &load->tile.constants,
                                         shape->scheme, shape->dt, &self->error);
    *seconds = seconds_now() - start;
    return status;
}

static wsm5_status verify_peer(entrant *self)
{
    const workload *load = self->load;
    const wsm5_tolerance tolerance = tolerance_in_single(load->shape.dt);
    dataset reference;
    wsm5_comparison comparison;
    WSM5_TRY(workload_reference(load, &reference, &self->error));
    wsm5_status status =
        wsm5_compare_states(&load->on_host[MEMORY_ORDINARY].state, &reference.state, ~(field_set)0,
                            tolerance, &comparison, &self->error);
    dataset_free(&reference);
    phrase causes[MOST_CAUSES];
    if (status == WSM5_OK && !wsm5_comparison_passes(&comparison))
        status =
            wsm5_fail(&self->error, WSM5_BAD_VALUE, "%s %s", wsm5_verdict_phrase(&comparison).text,
                      wsm5_causes(&comparison, causes) ? causes[0].text : "");
    wsm5_comparison_free(&comparison);
    return status;
}

const method by_peer = {.id = "peer",
                        .title = "peer",
                        .proof = "agrees",
                        .open = open_peer,
                        .time = time_peer,
                        .verify = verify_peer};
