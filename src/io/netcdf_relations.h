/* What a file's variables are to each other: coordinates, and counts of buckets. */
#pragma once

#include "io/variables.h"

void netcdf_find_relations(int id, variable_set *set);
