/* The NetCDF library reads zeros past the end of a classic file, and has no call that tells how
 * long the file should be. */
#ifndef WSM5_IO_NETCDF_CLASSIC_H
#define WSM5_IO_NETCDF_CLASSIC_H

#include "wsm5.h"

/* Fails where an open classic file is shorter than its header says. Other formats pass. */
wsm5_status classic_check_size(int id, const char *path, wsm5_error *error);

#endif
