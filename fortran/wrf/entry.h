/* All that the modules for WRF and MPAS call, and all that libwsm5_wrf exports. Unlike libwsm5 it
 * keeps state for the process: the settings from the environment, and contexts for each calling
 * thread. Users hold copies of the modules, so these functions and their lists must keep their
 * form. */
#pragma once

#include "fortran/wrf/radius_limits.h"
#include "io/dataset.h"

/* The first call reads the environment and tries the back end. No step may run meanwhile. After a
 * success the message has any lines for the host's log. Texts come with their lengths, as Fortran
 * has them. */
WSM5_API wsm5_status wsm5_wrf_set_up(const char *scheme, int length, double denr, double dens,
                                     wsm5_error *error);

/* Steps one tile; any number of threads may. The arrays are refl_10cm, re_cloud, re_ice and
 * re_snow, and then those that are named, between spaces. They are whole, halos included, and NULL
 * where absent or not asked for. The scalars and bounds are a snapshot's, and the limits NULL from
 * a host that has none of its own. Arrays on a GPU are stepped on the stream, or without one on
 * the default stream, with a wait. */
WSM5_API wsm5_status wsm5_wrf_advance(int mp_physics, int real_bits, const char *names, int length,
                                      void *const *arrays, const double scalars[SCALAR_COUNT],
                                      const grid_bounds *bounds, const radius_limits *limits,
                                      const intptr_t *stream, wsm5_error *error);

/* The same for the modules of version 1.0, which pass the arrays in this order. WSM6's adds three.
 */
enum { WRF_ARRAY_COUNT = 19, WRF_WSM6_ARRAY_COUNT = 22 };
static const field_id wrf_entry_arrays[WRF_WSM6_ARRAY_COUNT] = {
    FIELD_TH,      FIELD_Q,       FIELD_QC,      FIELD_QR,        FIELD_QI,       FIELD_QS,
    FIELD_RAIN,    FIELD_RAINNCV, FIELD_SR,      FIELD_SNOW,      FIELD_SNOWNCV,  FIELD_DEN,
    FIELD_PII,     FIELD_P,       FIELD_DELZ,    FIELD_REFL_10CM, FIELD_RE_CLOUD, FIELD_RE_ICE,
    FIELD_RE_SNOW, FIELD_QG,      FIELD_GRAUPEL, FIELD_GRAUPELNCV};
WSM5_API wsm5_status wsm5_wrf_init(double dens, wsm5_error *error);
WSM5_API wsm5_status wsm5_wrf_init_wsm6(double denr, double dens, int hail_opt, wsm5_error *error);
WSM5_API wsm5_status wsm5_wrf_step(int real_bits, void *const arrays[WRF_ARRAY_COUNT],
                                   const double scalars[SCALAR_COUNT], const grid_bounds *bounds,
                                   wsm5_error *error);
WSM5_API wsm5_status wsm5_wrf_step_wsm6(int real_bits, void *const arrays[WRF_WSM6_ARRAY_COUNT],
                                        const double scalars[SCALAR_COUNT],
                                        const grid_bounds *bounds, const radius_limits *limits,
                                        wsm5_error *error);

/* The reflectivity of one column, from qv, qr, qs, qg, T and p into the last array. It stays on the
 * CPU whatever the back end. */
enum { WRF_COLUMN_ARRAY_COUNT = 7 };
WSM5_API wsm5_status wsm5_wrf_reflectivity_wsm6(int real_bits,
                                                void *const arrays[WRF_COLUMN_ARRAY_COUNT],
                                                int levels, wsm5_error *error);
