/* What NetCDF output takes over from the wrfout that its state came from: the attributes, the names
 * of the dimensions, and one time of pressure, geopotential, coordinates and times. The functions
 * return NetCDF's codes, and the output is of the classic model. */
#ifndef WSM5_IO_WRFOUT_CARRY_H
#define WSM5_IO_WRFOUT_CARRY_H

#include "io/netcdf_file.h"

enum { MOST_CARRIED = 32 };

typedef struct carry {
    netcdf_file source;
    netcdf_variable pressure; /* gives the source's grid */
    const dataset *data;
    int output;

    int count;
    int source_ids[MOST_CARRIED], output_ids[MOST_CARRIED];
} carry;

wsm5_status carry_open(const dataset *data, carry *from, wsm5_error *error);

/* Defines all of it, and gives the output's dimensions for time, level, j and i. */
int carry_define(carry *from, int output, int dimensions[AXIS_COUNT]);

/* Tells readers which of the carried variables locate one of ours. */
int carry_name_coordinates(const carry *from, int variable);

int carry_write(const carry *from);

#endif
