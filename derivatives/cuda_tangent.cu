/* Built once for each scheme and precision, under the name WSM5_KERNEL. A block is a team, as in
 * the step, and works on the arrays where they are. So all that it writes has slopes, with the
 * values' strides. */
#include "derivatives/lanes/tangent.h"

#include WSM5_SCHEME_HEADER

#include "column/call.h"
#include "derivatives/cuda_shared.h"
#include "derivatives/steps.h"
#include "derivatives/tangent_arrays.h"

/* Few threads, which then have registers enough. */
enum { WIDTH = 32, THREADS = 8 * WIDTH, BLOCKS_AT_ONCE = BY_PRECISION(2, 1) };

struct tile {
    view of[FIELD_COUNT];
    bool has_change[FIELD_COUNT];
    array_strides strides;
    int64_t ni, columns;
    int levels, substeps, column_lanes;
    bool diagnose;
    real floor;
};

static __shared__ view views[FIELD_COUNT];

/* The change of an updated array that the step starts from, stored only if it is not there yet. */
LANE_FN void settle(const tile *t, void *field, int64_t offset, lane x, bool has_floor)
{
    const bool counts = t->has_change[(view *)field - views] && (!has_floor || x.v > t->floor);
    const real change = counts ? x.d + 0 : 0;
    if (plain::bits_of(change) != plain::bits_of(x.d))
        in_global(((view *)field)->slopes)[offset] = change;
}

LANE_FN void settle_changes(const tile *t, const columns *at)
{
    void *const updated[] = {at->state->th, at->state->q, at->state->qc, SPECIES_ARRAYS};
    enum { COUNT = sizeof updated / sizeof *updated };
    FOR_MY_LEVELS (k, 0, at->levels - 1) {
        lane x[COUNT];
        UNROLLED
        for (int n = 0; n < COUNT; n++)
            x[n] = load(updated[n], cell_offset(at, k));
        UNROLLED
        for (int n = 0; n < COUNT; n++)
            settle(t, updated[n], cell_offset(at, k), x[n], n >= 2);
    }
    void *const totals[] = { FOR_EACH_SPECIES(AS_TOTAL) };
    UNROLLED
    for (void *total : totals)
        if (total && keeps_totals(at))
            settle(t, total, at->surface, load(total, at->surface), false);
}

LANE_FN void prefetch_both(const columns *at)
{
    const tile_arrays *s = at->state;
    const void *const fields[] = {s->th, s->q, s->qc, SPECIES_ARRAYS s->pii, s->den, s->delz, s->p};
    const int k = plain::team_prefetch_level(at->member);
    if (k >= at->levels)
        return;
    UNROLLED
    for (const void *field : fields) {
        const view array = *(const view *)field;
        plain::team_prefetch(array.values + cell_offset(at, k));
        if (array.slopes)
            plain::team_prefetch(array.slopes + cell_offset(at, k));
    }
}

LANE_FN bool is_optional(field_role role, quantity kind)
{
    return !(role & ROLES_READ) || kind == QUANTITY_PRECIPITATION;
}

static __global__ void __launch_bounds__(THREADS, BLOCKS_AT_ONCE)
    derive_kernel(const tile t, const derivative_job *__restrict__ job)
{
    extern __shared__ double2 scratch[];
    __shared__ all_coefficients c;
    __shared__ occupancy occupied[SPECIES];
    const int me = (int)(threadIdx.x + threadIdx.y * blockDim.x);
    for (int n = me; n < FIELD_COUNT; n += THREADS)
        views[n] = t.of[n];
    for (int n = me; n < (int)(sizeof c / sizeof(lane)); n += THREADS)
        ((lane *)&c)[n] = {job->table.BY_PRECISION(in_single, in_double)[n],
                           (real)job->coefficient_slopes[n]};
    team_wait();

    wsm5_state state = {};
    state.stride_k = t.strides.k;
#define POINT_TO_VIEW(id, member, role, quantity, meaning)                                         \
    state.member = !is_optional(ROLE_##role, QUANTITY_##quantity) || t.of[FIELD_##id].values       \
                       ? &views[FIELD_##id]                                                        \
                       : NULL;
    FOR_EACH_FIELD(POINT_TO_VIEW)
    const int64_t column = (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
    const int64_t j = column / t.ni, i = column - j * t.ni;
    columns own = {}, *at = &own;
    at->state = &state, at->levels = t.levels, at->occupied = occupied;
    at->first = i + j * t.strides.of_rows[1], at->surface = i + j * t.strides.of_rows[0];
    at->member = column < t.columns ? (int)threadIdx.y : PAST_EVERY_LEVEL;
    lay_out_scratch(at, (lane *)scratch + threadIdx.x * t.column_lanes, t.substeps > 1);
    prefetch_both(at);
    settle_changes(&t, at);
    step_columns(&c.step, at, t.substeps);
    if (t.diagnose)
        diagnose_columns(&c, at);
}

static const char *launch(const derivative_job *job, derivative_job *on_device, void *stream)
{
    tile t = {{},
              {},
              job->of_values,
              job->ni,
              job->columns,
              job->levels,
              job->table.substeps,
              job->column_lanes,
              job->diagnose,
              (real)job->floor};
    for (const derived_array *array = job->arrays; array < job->arrays + job->array_count;
         array++) {
        t.of[array->field] = {(real *)array->values, (real *)array->slopes};
        t.has_change[array->field] = array->has_change;
    }
    const int column_bytes = job->column_lanes * (int)sizeof(lane);
    const int own_bytes = (int)(sizeof(all_coefficients) + sizeof t.of) + 64;
    int most = 48 << 10, width = WIDTH;
#ifndef WSM5_SIMULATOR
    most = limit_of_gpu(cudaDevAttrMaxSharedMemoryPerBlockOptin);
    cudaFuncSetAttribute(derive_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                         most - own_bytes);
#endif
    if (column_bytes + own_bytes > most)
        return "a column has too many levels for this GPU's shared memory";
    while (width > 1 && BLOCKS_AT_ONCE * (width * column_bytes + own_bytes) > most)
        width /= 2;
    const unsigned blocks = (unsigned)((job->columns + width - 1) / width);
    derive_kernel<<<blocks, dim3(width, THREADS / width), width * column_bytes,
                    (cudaStream_t)stream>>>(t, on_device);
    return launch_failure();
}

extern "C" const derivative_kernel WSM5_KERNEL = {WIDTH, 0, 0, 0, NULL, launch, NULL};
