/* Timing another implementation, through the function of wsm5_peer.h. */
#include <malloc.h>

#include "base/clock.h"
#include "base/error.h"
#include "base/integers.h"
#include "compare/file_comparison.h"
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
    const char *path = self->spec.library;
    snprintf(self->title, sizeof self->title, "%s", base_name(path));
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

static wsm5_status verify_part(entrant *self, const wsm5_state *reference, int64_t i, int64_t j)
{
    const workload *load = self->load;
    const int64_t ni = load->tile.state.ni, nj = load->tile.state.nj;
    const wsm5_state theirs = wsm5_tile_of(&load->on_host[MEMORY_ORDINARY].state, i, ni, j, nj);
    const wsm5_state ours = wsm5_tile_of(reference, i, ni, j, nj);
    const file_request both = {.states = {&theirs, &ours},
                               .tolerance = tolerance_in_single(load->shape.dt)};
    state_verdict found;
    WSM5_TRY(judge_states(both, wsm5_fields_with(ALL_ROLES), &found, &self->error));
    if (found.passes)
        return WSM5_OK;
    return wsm5_fail(&self->error, WSM5_BAD_VALUE, "counting from column (%lld, %lld): %s %s",
                     (long long)i + 1, (long long)j + 1, found.finding.text, found.cause.text);
}

/* Each repeat of the input by itself, since the copies of one column that jumps form a line. */
static wsm5_status verify_peer(entrant *self)
{
    const workload_shape *shape = &self->load->shape;
    const int64_t ni = self->load->tile.state.ni, nj = self->load->tile.state.nj;
    dataset reference;
    WSM5_TRY(workload_reference(self->load, &reference, &self->error));
    wsm5_status status = WSM5_OK;
    for (int64_t j = 0; j < shape->nj; j += nj)
        for (int64_t i = 0; i < shape->ni && status == WSM5_OK; i += ni)
            status = verify_part(self, &reference.state, smaller(i, shape->ni - ni),
                                 smaller(j, shape->nj - nj));
    dataset_free(&reference);
    return status;
}

const method by_peer = {.id = "peer",
                        .title = "peer",
                        .proof = "agrees",
                        .open = open_peer,
                        .time = time_peer,
                        .verify = verify_peer};
