/* All that module_mp_wsm5.F calls, and all that libwsm5_wrf exports. Unlike libwsm5 it keeps state
 * for the process: the settings from the environment, and a context for each calling thread.
 * Users hold copies of the module, so these two functions must keep their form. */
#ifndef WSM5_FORTRAN_WRF_ENTRY_H
#define WSM5_FORTRAN_WRF_ENTRY_H

#include "io/dataset.h"

enum { WRF_ARRAY_COUNT = 19 };

/* The first call reads the environment and tries the back end. No step may run meanwhile. */
WSM5_API wsm5_status wsm5_wrf_init(double dens, wsm5_error *error);

/* Steps one tile; any number of threads may. The arrays are whole, halos included, in the order of
 * field_id, and NULL where absent or not asked for. The scalars and bounds are a snapshot's. */
WSM5_API wsm5_status wsm5_wrf_step(int real_bits, void *const arrays[WRF_ARRAY_COUNT],
                                   const double scalars[SCALAR_COUNT], const grid_bounds *bounds,
                                   wsm5_error *error);

#endif
