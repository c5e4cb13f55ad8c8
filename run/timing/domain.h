/* The dense arrays that a timed call works on. Their contents repeat a band: the first few rows
 * along j, at the domain's full width. So only the band's input and result need be kept. */
#pragma once

#include "run/timing/gpu.h"

/* A zeroed one is empty. */
typedef struct domain {
    wsm5_state state;
    memory_kind kind;
    memory_place block; /* holds all the arrays */
} domain;

/* The bytes of one j of a field. */
size_t row_bytes(const wsm5_state *state, field_id field);
/* The bytes of all the arrays that the state has, with nj rows. */
double state_bytes(const wsm5_state *state, int64_t nj);

/* With the band's arrays, and nj rows. */
wsm5_status domain_allocate(const wsm5_state *band, int64_t nj, memory_kind kind, domain *arrays,
                            wsm5_error *error);
void domain_free(domain *arrays);

/* Repeats the band over the domain. On the device this is only queued, and the band may lie there
 * too. */
wsm5_status domain_restore(const domain *arrays, const wsm5_state *band, wsm5_error *error);

/* Takes host arrays out of every cache, as the rest of a model's time step does. */
void domain_evict(const domain *arrays);

/* WSM5_BAD_VALUE, with the first such cell, where a written field differs in any bit from the
 * repeated band, which is on the host. */
wsm5_status domain_verify(const domain *arrays, const wsm5_state *band, wsm5_error *error);

/* A host's arrays as WRF has them: a halo of five columns, and one spare level. */
typedef struct haloed_domain {
    wsm5_state state;
    void *memory; /* holds all the arrays */
    size_t bytes;
} haloed_domain;

wsm5_status haloed_allocate(const wsm5_state *dense, haloed_domain *arrays, wsm5_error *error);
