/* The NetCDF library reads zeros past the end of a classic file, and has no call that tells how
 * long the file should be. */
#pragma once

#include "wsm5.h"

/* Fails where an open classic file is shorter than its header says. Other formats pass. */
wsm5_status classic_check_size(int id, const char *path, wsm5_error *error);
