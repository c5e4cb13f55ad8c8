/* The frame of a figure as inline SVG: its caption, axes, ticks and colour bar. */
#pragma once

#include "compare/report/colours.h"
#include "compare/wording.h"

enum { PLOT_WIDTH = 300, PLOT_HEIGHT = 170 };

typedef enum axis_kind {
    AXIS_REAL,
    AXIS_WHOLE,  /* ticks at whole numbers only */
    AXIS_DECADES /* the values are logarithms, and the ticks powers of ten */
} axis_kind;

typedef struct axis {
    axis_kind kind;
    double low, high;
    const char *name, *units; /* the units may be NULL */
} axis;

/* Room for the cells `first` to `last`, counted from 1. */
axis cell_axis(const char *name, int64_t first, int64_t last);
/* Holds `low` to `high`, and is never empty. */
axis real_axis(const char *name, const char *units, double low, double high);

/* How far along the axis a value lies, from 0 to 1. */
double axis_share(const axis *along, double value);

typedef struct chart {
    FILE *out;
    axis x, y;
    double height;           /* of the plot */
    const axis *colour_axis; /* NULL without a colour bar */
    colour_scale scale;
} chart;

/* Between the two calls the caller draws, with the plot's top left corner as the origin. */
void chart_begin(const chart *figure, const char *title, const char *remark);
void chart_end(const chart *figure);

double chart_x(const chart *figure, double value);
double chart_y(const chart *figure, double value);

/* Adds a point to the path that is being written. A value that is not finite breaks the line. */
void chart_trace(const chart *figure, bool *pen_down, double x, double y);

/* An entry of the key above the plot, which takes its colour from the class. */
void chart_key(const chart *figure, double x, const char *class_name, const char *label);
