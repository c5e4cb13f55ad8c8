/* A box of cells seen along one axis, as no more pixels than a screen will show. Where cells share
 * a pixel the most extreme one wins, so that a single bad column is never averaged away. */
#pragma once

#include "compare/report/field_pair.h"

typedef enum grid_plane { PLANE_IJ, PLANE_IK, PLANE_JK } grid_plane;
typedef enum raster_content {
    SHOW_RESULT,
    SHOW_REFERENCE,
    SHOW_DIFFERENCE,
    SHOW_OFF
} raster_content;

enum { MOST_PIXELS = 240 };

typedef struct raster {
    grid_plane plane;
    cell_box box;
    raster_content shows;
    int width, height;
    double values[MOST_PIXELS * MOST_PIXELS]; /* rows from the bottom; NaN where not finite, and
                                                 -infinity where masked */
} raster;

/* A cell's indices across and up the plane. */
static inline int64_t across(grid_plane plane, cell_place cell)
{
    return plane == PLANE_JK ? cell.j : cell.i;
}

static inline int64_t upward(grid_plane plane, cell_place cell)
{
    return plane == PLANE_IJ ? cell.j : cell.k;
}

void raster_start(raster *pixels, grid_plane plane, cell_box box, raster_content shows);
/* Several fields may go into one raster. It takes those of the box's levels that the field has. */
void raster_add(raster *pixels, const field_pair *pair);

/* Whether cells had to share pixels. */
bool raster_is_reduced(const raster *pixels);
/* Widens a range to hold the finite values. */
void raster_range(const raster *pixels, double *low, double *high);
