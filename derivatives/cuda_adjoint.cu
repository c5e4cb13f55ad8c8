/* Built once for each scheme and precision, under the name WSM5_KERNEL. A warp is a worker. */
#include "derivatives/lanes/rewind.h"

#include WSM5_SCHEME_HEADER
#include "derivatives/cuda_shared.h"

enum { WIDTH = SHARERS, THREADS_ACROSS = SHARERS, LOADS_AT_ONCE = 16 };
/* A cell needs all the registers that a thread can have. */
enum { BLOCKS_AT_ONCE = 8 / WARPS };
static_assert(SPARE_NOTES >= (int)WINDOW, "a rewind would read past the tape");

/* A thread past the last column repeats it. */
struct offsets {
    int64_t with_levels, without, stride_k;
    bool has_column;
};

struct place {
    offsets of_values, of_slopes;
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

LANE_FN place place_of(const derivative_job *job, int64_t first)
{
    const bool has_column = first + my_column_in_group() < job->columns;
    const int64_t column = has_column ? first + my_column_in_group() : job->columns - 1;
    const int64_t j = column / job->ni, i = column - j * job->ni;
    const array_strides values = job->of_values, slopes = job->of_slopes;
    return {{i + j * values.j, i + j * values.surface_j, values.k, has_column},
            {i + j * slopes.j, i + j * slopes.surface_j, slopes.k, has_column}};
}

LANE_FN value fetch(const void *array, const offsets *at, bool has_levels, int k)
{
    return in_global(
        (const real *)array)[has_levels ? at->with_levels + k * at->stride_k : at->without];
}

LANE_FN void deliver(void *array, const offsets *at, bool has_levels, int k, value x)
{
    if (at->has_column)
        in_global((real *)array)[has_levels ? at->with_levels + k * at->stride_k : at->without] = x;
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
    __shared__ common all[WARPS];
    take_coefficients(job, &c, (int)(MINE + threadIdx.y * WIDTH), WIDTH * WARPS);
    __syncthreads();
    const int worker = (int)(blockIdx.x + gridDim.x * threadIdx.y);
    if (worker < job->workers)
        work_in(job, worker, &c, &all[threadIdx.y], NULL);
}

static int most_blocks(void)
{
    return BLOCKS_AT_ONCE * limit_of_gpu(cudaDevAttrMultiProcessorCount);
}

/* The driver sets a stack aside for as many threads as the GPU could hold. Any program has the
 * first kilobyte. */
static int most_workers(size_t room_bytes, size_t in_all)
{
    cudaFuncAttributes kernel = {};
    cudaFuncGetAttributes(&kernel, derive_kernel);
    const size_t stacks = (size_t)max((int)kernel.localSizeBytes - 1024, 0) *
                          limit_of_gpu(cudaDevAttrMaxThreadsPerMultiProcessor) *
                          limit_of_gpu(cudaDevAttrMultiProcessorCount);
    return min(most_blocks() * WARPS, stacks < in_all ? (int)((in_all - stacks) / room_bytes) : 0);
}

static const char *launch(const derivative_job *job, derivative_job *on_device, void *stream)
{
    derive_kernel<<<min(most_blocks(), job->workers), dim3(WIDTH, WARPS), 0,
                    (cudaStream_t)stream>>>(on_device);
    return launch_failure();
}

extern "C" const derivative_kernel WSM5_KERNEL = {WIDTH,  WIDTH * sizeof(lane), NOTE_BYTES, NULL,
                                                  launch, most_workers};
