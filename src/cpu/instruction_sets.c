#include "cpu/instruction_sets.h"

#include <stdbool.h>

#include "base/error.h"
#include "kernel_list.h"

#define DECLARE(id, instrumented, name, steps, isa)                                                \
    extern const cpu_kernel wsm5_##isa##_##name##_32, wsm5_##isa##_##name##_64;
FOR_EACH_KERNEL(DECLARE, scalar)
FOR_EACH_KERNEL(DECLARE, avx2)
FOR_EACH_KERNEL(DECLARE, avx512)
FOR_EACH_KERNEL(DECLARE, neon)

#define AS_ROW(id, instrumented, name, steps, isa)                                                 \
    [WSM5_SCHEME_##id][instrumented] = {&wsm5_##isa##_##name##_32, &wsm5_##isa##_##name##_64},

/* The widest first. */
static const instruction_set built[] = {
#ifdef WSM5_HAVE_AVX512
    {WSM5_BACKEND_AVX512, {FOR_EACH_KERNEL(AS_ROW, avx512)}},
#endif
#ifdef WSM5_HAVE_AVX2
    {WSM5_BACKEND_AVX2, {FOR_EACH_KERNEL(AS_ROW, avx2)}},
#endif
#ifdef WSM5_HAVE_NEON
    {WSM5_BACKEND_NEON, {FOR_EACH_KERNEL(AS_ROW, neon)}},
#endif
#ifdef WSM5_HAVE_SCALAR
    {WSM5_BACKEND_SCALAR, {FOR_EACH_KERNEL(AS_ROW, scalar)}},
#endif
};

static bool processor_has(wsm5_backend backend)
{
#if defined(__x86_64__)
    __builtin_cpu_init();
    if (backend == WSM5_BACKEND_AVX512)
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq");
    if (backend == WSM5_BACKEND_AVX2)
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    return backend != WSM5_BACKEND_NEON;
#else
    return backend != WSM5_BACKEND_AVX2 && backend != WSM5_BACKEND_AVX512;
#endif
}

wsm5_status wsm5_find_instruction_set(wsm5_backend wanted, instruction_set *found,
                                      wsm5_error *error)
{
    for (size_t n = 0; n < sizeof built / sizeof *built; n++) {
        const wsm5_backend backend = built[n].backend;
        if ((wanted == WSM5_BACKEND_CPU || wanted == backend) && processor_has(backend)) {
            *found = built[n];
            return WSM5_OK;
        }
    }
    return wsm5_fail(error, WSM5_UNAVAILABLE, "this %s does not have %s",
                     processor_has(wanted) ? "build" : "processor", wsm5_backend_name(wanted));
}
