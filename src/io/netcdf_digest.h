/* Strings and users' own types, as numbers that are equal where the values are. */
#pragma once

#include "io/netcdf_file.h"

/* As nc_get_vara, for `length` values in all. */
int netcdf_get_digests(int id, int varid, const size_t *start, const size_t *count, size_t length,
                       double *digests);
