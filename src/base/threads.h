/* OpenMP, where the build has it. */
#pragma once

#ifdef _OPENMP

#include <omp.h>

#define OMP(directive) _Pragma(#directive)

/* Inside the host's own parallel region the default is to start none. */
static inline int threads_for(int requested)
{
    return requested > 0 ? requested : omp_in_parallel() ? 1 : omp_get_max_threads();
}

static inline int this_thread(void)
{
    return omp_get_thread_num();
}

static inline int threads_here(void)
{
    return omp_get_num_threads();
}

#else

#define OMP(directive)

static inline int threads_for(int requested)
{
    (void)requested;
    return 1;
}

static inline int this_thread(void)
{
    return 0;
}

static inline int threads_here(void)
{
    return 1;
}

#endif
