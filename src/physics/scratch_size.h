/* The scratch that a back end must give each column, in lanes. */
#ifndef WSM5_PHYSICS_SCRATCH_SIZE_H
#define WSM5_PHYSICS_SCRATCH_SIZE_H

#include <stdbool.h>

enum {
    COLUMN_LANES = 5,
    LEVEL_LANES = 10, /* for each level, and one more above the top */
    CARRIED_LANES = 2 /* more for each level, where there are several sub-steps */
};

static inline int scratch_lanes(int levels, bool has_substeps)
{
    return COLUMN_LANES + (levels + 1) * LEVEL_LANES + (has_substeps ? levels * CARRIED_LANES : 0);
}

#endif
