/* The GPU's reciprocal and root against the compiler's in double precision: over every float of
 * their ranges, or over 2^32 doubles, among them those whose mantissa is nearly all zeros or ones.
 */
#include <stdio.h>

#include "lanes/lanes.h"
#include "wsm5.h"

static __device__ bool is_wrong(bool root, real x)
{
    /* Double has over twice a float's digits, so rounding twice is harmless here. */
    if (root)
        return lane_sqrt(x) != (real)sqrt((double)x);
    return lane_reciprocal(x) != (real)(1.0 / x) || lane_reciprocal(-x) != (real)(-1.0 / x);
}

static __global__ void count_wrong(bool root, real from, real to, unsigned long long *counts)
{
    const real_bits step = BY_PRECISION(1, 2654435761u);
    const real_bits mantissa = ((real_bits)1 << REAL_MANTISSA_BITS) - 1;
    const real_bits first = bits_of(from) + step * (blockIdx.x * blockDim.x + threadIdx.x);
    unsigned long long tried = 0, wrong = 0;
    for (real_bits bits = first; bits < bits_of(to); bits += step * gridDim.x * blockDim.x) {
        const real_bits near_one = (bits & ~mantissa) | (bits & 0xFF);
        wrong += is_wrong(root, from_bits(bits)) || is_wrong(root, from_bits(near_one)) ||
                 is_wrong(root, from_bits(near_one ^ mantissa));
        tried++;
    }
    wrong += is_wrong(root, to);
    atomicAdd(&counts[0], tried);
    atomicAdd(&counts[1], wrong);
}

static bool rounds_correctly(bool root, real from, real to)
{
    unsigned long long counts[2] = {0, 0}, *on_device = NULL;
    cudaMalloc(&on_device, sizeof counts);
    cudaMemset(on_device, 0, sizeof counts);
    count_wrong<<<1024, 256>>>(root, from, to, on_device);
    cudaMemcpy(counts, on_device, sizeof counts, cudaMemcpyDeviceToHost);
    cudaFree(on_device);
    printf("%s: %llu of %llu wrong\n", root ? "sqrt" : "1/x", counts[1], counts[0]);
    return counts[0] > 0 && counts[1] == 0;
}

int main(void)
{
    int devices = 0;
    wsm5_error error;
    if (wsm5_device_count(&devices, &error) == WSM5_UNAVAILABLE) {
        printf("skipped: %s\n", error.message);
        return 77;
    }
    const real huge = (real)ldexp(1, BY_PRECISION(125, 1021));
    const bool reciprocal = rounds_correctly(false, 1 / huge, huge);
    return rounds_correctly(true, (real)ldexp(1, BY_PRECISION(-100, -970)), REAL_MAX) && reciprocal
               ? 0
               : 1;
}
