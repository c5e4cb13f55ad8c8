#include "python/bridge/bridge.h"

#if defined(_OPENMP) && __GNUC__ >= 9
#include <omp.h>
#endif

/* A child of fork has none of GNU OpenMP's threads, and would wait for them for ever. Ending them
 * first lets both sides start new ones. */
void wsm5_py_before_fork(void)
{
#if defined(_OPENMP) && __GNUC__ >= 9
    omp_pause_resource_all(omp_pause_soft);
#endif
}
