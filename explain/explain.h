/* Why somebody's result of one call differs from ours; docs/porting.md has the method. */
#pragma once

#include "compare/field_view.h"
#include "schemes/levers.h"

/* An input and what somebody made of it, both in host memory. */
typedef struct subject {
    wsm5_scheme scheme;
    wsm5_state input;
    wsm5_constants constants;
    double dt;
    field_view result[FIELD_COUNT]; /* without data where the result lacks a field */

    /* Set by subject_open. */
    wsm5_precision precision; /* single also for doubles that hold only floats */
    wsm5_context *context;
} subject;

/* Refuses a result that does not suit the input, and an input that is not physical. */
wsm5_status subject_open(subject *asked, wsm5_error *error);
void subject_close(subject *asked);

/* So that an explanation that was never made does not pass. */
typedef enum finding {
    FINDING_UNEXPLAINED,
    FINDING_ROUNDING,
    FINDING_LAYOUT,
    FINDING_FACTOR,     /* with the suspects' factors, only rounding is left */
    FINDING_RESEMBLANCE /* no factor does that, but the difference has their pattern */
} finding;

const char *finding_name(finding found);

enum { MOST_SUSPECTS = 3, RANKED = 5 };

/* A lever, or after those a circumstance of the call that a port may have got wrong. */
typedef int cause_id;
enum {
    FIRST_CIRCUMSTANCE = LEVER_COUNT,
    CAUSE_DT = FIRST_CIRCUMSTANCE,
    CAUSE_SUBSTEPS,
    CAUSE_DENSITY,
    CAUSE_MOISTURE,       /* the density times 1 + (factor - 1) q */
    CAUSE_WRFS_CONSTANTS, /* with a factor of 0, in place of the input's */
    FIRST_CONSTANT,
    CAUSE_COUNT = FIRST_CONSTANT + 15,
    NO_CAUSE = CAUSE_COUNT
};

static inline bool is_lever(cause_id cause)
{
    return cause < FIRST_CIRCUMSTANCE;
}

typedef struct suspect {
    cause_id cause;
    cause_id rival;   /* one that does as well, or NO_CAUSE */
    double factor;    /* on a parameter too; in a resemblance, the median */
    double low, high; /* in a resemblance, four fifths of the factors lie between these */
    double match;     /* from 0 to 1 */
} suspect;

/* Where the result is beyond rounding. */
typedef struct whereabouts {
    int64_t columns; /* estimated, where only a sample was looked at */
    bool estimated;
    field_set fields;
    int64_t lowest, highest; /* levels, from 1; 0 if only the surface differs */
    cell_place worst;        /* the column with the most such cells */
} whereabouts;

typedef struct explanation {
    finding found;
    int suspect_count, ranked_count;
    suspect suspects[MOST_SUSPECTS];
    suspect ranking[RANKED]; /* the processes that each alone resemble the difference most */
    suspect nearest;         /* a circumstance that mends most of it, but not all; or NO_CAUSE */
    whereabouts where;
    int64_t columns_left; /* beyond rounding with the suspects' factors */
    char headline[400], detail[800];
} explanation;

wsm5_status explain(const subject *asked, explanation *answer, wsm5_error *error);
