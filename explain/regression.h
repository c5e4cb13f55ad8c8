/* The multiples of a few patterns that make up a difference in most of its cells. */
#pragma once

#include "explain/explain.h"

/* One cell, in floors. */
typedef struct observation {
    double difference, patterns[MOST_SUSPECTS];
} observation;

/* Cells that have another cause do not move the answer, as they would in least squares. The scratch
 * has room for a value for each cell. */
void robust_regression(const observation *cells, int cell_count, int pattern_count, double *scratch,
                       double multiples[MOST_SUSPECTS]);
