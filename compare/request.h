/* What is to be compared, and how. */
#pragma once

#include "compare/rule.h"

/* The yardsticks follow the two sides. */
enum { RESULT, REFERENCE, SIDES, MOST_YARDSTICKS = 16, MOST_SIDES = SIDES + MOST_YARDSTICKS };
enum { EVERY_TIME = -1 };

enum { MOST_LISTS = 64 };

/* As they were given, each such as "th,qc" or "T, U". */
typedef struct name_lists {
    const char *lists[MOST_LISTS];
    int count;
} name_lists;

typedef struct file_request {
    const char *paths[MOST_SIDES];        /* files or folders */
    const wsm5_state *states[MOST_SIDES]; /* in their place */
    int yardstick_count;

    wsm5_tolerance tolerance;
    const double *rtol, *atol; /* for variables without a row in the rule; NULL for the default */
    bool all;                  /* judge those strictly, and let none be lacking */
    bool equal_nan;
    name_lists only, except;
    const field_set *fields; /* of a state; NULL for all */
    int64_t time;            /* counted from 0, or EVERY_TIME */
    bool as_inputs;          /* read each file as a driver would */
} file_request;

static inline const char *side_name(int of)
{
    return of == RESULT ? "result" : of == REFERENCE ? "reference" : "yardstick";
}
