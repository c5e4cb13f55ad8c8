/* What NetCDF output takes over from the wrfout that its state came from: the attributes, the names
 * of the dimensions, and one time of pressure, geopotential, coordinates and times. It is kept in
 * memory from when the state is read, since the file may change or go. The functions return
 * NetCDF's codes. */
#pragma once

#include "io/netcdf_file.h"
#include "io/wrf_input.h"
#include "io/wrfout.h"

enum { LONGEST_TEXT = 4096 };

/* The output's dimensions. */
enum { ALONG_TIME, ALONG_K, ALONG_J, ALONG_I, ALONG_FACES, GRID_DIMENSIONS };
typedef char dimension_names[GRID_DIMENSIONS][NC_MAX_NAME + 1];

#define WRF_DIMENSION_NAMES                                                                        \
    {                                                                                              \
        "Time", "bottom_top", "south_north", "west_east", "bottom_top_stag"                        \
    }

/* The head of one block of memory without pointers, so that it can be copied and pickled. */
typedef struct carried {
    size_t size;
    extents grid;
    dimension_names dimensions;     /* time's is "" where the wrfout has none */
    char coordinates[LONGEST_TEXT]; /* the attribute that locates its pressure */
    wsm5_precision precisions[WRF_FRAME_PARTS];
    size_t frame[WRF_FRAME_PARTS]; /* where those arrays start */
    size_t image, image_size;      /* the rest, as a small NetCDF file */
    size_t wind;                   /* for its top face, which a state lacks; or 0 */
    wsm5_precision wind_precision;
} carried;

/* Makes the block, for the caller to free, and has the input read its frame into it. */
int carry_keep(const wrfout_file *file, wrf_input *input, int64_t time, carried **kept);

/* An input that has only its grid and its frame. */
wrf_input carried_frame(const carried *kept);

/* Into an output that has its grid's dimensions. Coordinates are cropped with the grid, and left
 * out where it is repeated. Hold the lock. */
int carry_define(const carried *kept, int output);
int carry_write(const carried *kept, int output, int64_t time);

/* Tells readers which of the carried variables locate one of ours. */
int carry_name_coordinates(const carried *kept, int output, int varid);
