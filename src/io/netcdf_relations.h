/* What a file's variables are to each other: coordinates, and counts of buckets. */
#ifndef WSM5_IO_NETCDF_RELATIONS_H
#define WSM5_IO_NETCDF_RELATIONS_H

#include "io/variables.h"

void netcdf_find_relations(int id, variable_set *set);

#endif
