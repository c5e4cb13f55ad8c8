/* Built once for each scheme and precision, under the name WSM5_KERNEL. A warp is a worker. */
#include "derivatives/lanes/rewind.h"

#include WSM5_SCHEME_HEADER
#include "derivatives/cuda_shared.h"

enum { WIDTH = SHARERS, THREADS_ACROSS = SHARERS, LOADS_AT_ONCE = 32 };
/* With graupel, the code for a level outgrows the cache, so each part of it takes two. */
enum { LEVELS_AT_ONCE = parameters.has_graupel ? 2 : 1 };
/* A cell needs all the registers that a thread can have. */
enum { BLOCKS_AT_ONCE = 8 / WARPS };

/* A thread past the last column repeats it. */
typedef int64_t offsets;
struct place {
    offsets of_values, of_slopes;
    int count;
};

LANE_FN int my_column_in_group(void)
{
    return (int)threadIdx.x;
}

LANE_FN int claim_chunk(derivative_job *job)
{
    return __shfl_sync(~0U, MINE == 0 ? atomicAdd(&job->claimed, 1) : 0, 0);
}

/* The code is far larger than the cache, so the warps of a block fetch it together. They share no
 * data, and need not all be at the same one of these. */
LANE_FN void keep_in_step(void)
{
#ifdef HAS_PTX
    __asm__ volatile("barrier.sync 1;");
#endif
}

LANE_FN place place_of(const derivative_job *job, int64_t first, bool has_levels)
{
    const int count = (int)min(job->columns - first, (int64_t)WIDTH);
    const int64_t column = first + min(my_column_in_group(), count - 1);
    const int64_t j = column / job->ni, i = column - j * job->ni;
    return {i + j * job->of_values.of_rows[has_levels], i + j * job->of_slopes.of_rows[has_levels],
            count};
}

LANE_FN value fetch(const void *array, const offsets *at, int64_t to_level)
{
    return in_global((const real *)array)[*at + to_level];
}

/* Without a branch, behind which the next would wait for this one. */
LANE_FN value fetch_if(bool is_there, const void *array, const offsets *at, int64_t to_level)
{
    static __device__ real zero;
    return *in_global(is_there ? (const real *)array + (*at + to_level) : &zero);
}

LANE_FN void deliver(void *array, const offsets *at, int64_t to_level, int count, value x)
{
    if (my_column_in_group() < count)
        in_global((real *)array)[*at + to_level] = x;
}

LANE_FN double sum_over_group(value x, int64_t columns_left)
{
    double sum = 0;
    for (int n = 0; n < WIDTH && n < columns_left; n++)
        sum += (double)__shfl_sync(~0U, x, n);
    return sum;
}

#include "derivatives/worker.h"

static __global__ void __launch_bounds__(WIDTH *WARPS, BLOCKS_AT_ONCE)
    derive_kernel(derivative_job *job)
{
    __shared__ all_coefficients c;
    __shared__ views seen;
    __shared__ occupancy occupied[WARPS][SPECIES];
    if (MINE == 0 && threadIdx.y == 0)
        make_views(job, &seen);
    take_coefficients(job, &c, (int)(MINE + threadIdx.y * WIDTH), WIDTH * WARPS);
    __syncthreads();
    const int worker = (int)(blockIdx.x + gridDim.x * threadIdx.y);
    if (worker < job->workers)
        work_in(job, worker, &c, &seen, occupied[threadIdx.y], NULL);
}

static int most_blocks(void)
{
    return BLOCKS_AT_ONCE * limit_of_gpu(cudaDevAttrMultiProcessorCount);
}

/* The driver sets a stack aside for as many threads as the GPU could hold. Any program has the
 * first kilobyte. */
static int most_workers(size_t *stack_bytes)
{
    cudaFuncAttributes kernel = {};
    cudaFuncGetAttributes(&kernel, derive_kernel);
    *stack_bytes = (size_t)max((int)kernel.localSizeBytes - 1024, 0) *
                   limit_of_gpu(cudaDevAttrMaxThreadsPerMultiProcessor) *
                   limit_of_gpu(cudaDevAttrMultiProcessorCount);
    return most_blocks() * WARPS;
}

static const char *launch(const derivative_job *job, derivative_job *on_device, void *stream)
{
    derive_kernel<<<min(most_blocks(), job->workers), dim3(WIDTH, WARPS), 0,
                    (cudaStream_t)stream>>>(on_device);
    return launch_failure();
}

extern "C" const derivative_kernel WSM5_KERNEL = {
    WIDTH, WIDTH * sizeof(lane), sizeof(stored_lane), NOTE_BYTES, NULL, launch, most_workers};
