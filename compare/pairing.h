/* A result, its reference and any yardsticks, open, with their variables matched. */
#pragma once

#include "compare/scan.h"
#include "compare/times.h"
#include "io/wrf_input.h"

typedef struct match {
    variable *in[MOST_SIDES]; /* NULL where a side lacks it */
    const char *name;
    field_id field; /* FIELD_COUNT for another variable */
    bool is_spare;  /* a second temperature */
} match;

static inline bool is_in_both(const match *pair)
{
    return pair->in[RESULT] && pair->in[REFERENCE];
}

/* The reference's, or else the result's. */
static inline const variable *variable_of(const match *pair)
{
    return pair->in[pair->in[REFERENCE] ? REFERENCE : RESULT];
}

/* A zeroed one is closed. */
typedef struct pairing {
    const file_request *request;
    scope *chosen;
    int side_count;
    pool memory;
    side sides[MOST_SIDES];
    time_plan plan;
    bool as_inputs;
    wsm5_scheme scheme;      /* that those are read for */
    wrf_input inputs[SIDES]; /* of NetCDF files that are compared as inputs */
    match *matches;          /* all that is judged */
    int match_count;
    bool *claimed[SIDES];          /* for each NetCDF variable, whether it is in a match already */
    int left_in_both, left_in_one; /* how many variables are not */
    bool shares_ours;              /* any of our fields, judged or not */

    value_room rooms[SIDES];
    bool *waived, *off_columns;
} pairing;

/* The paths are the request's, or files in its folders. Adds to what the scope has left out. */
wsm5_status pairing_open(const file_request *request, scope *chosen, const char *const *paths,
                         bool in_folders, pairing *files, wsm5_error *error);
void pairing_close(pairing *files);

wsm5_status pairing_seek(pairing *files, const paired_time *time, wsm5_error *error);

/* Of one side, against the reference. Meaning lies in the units, and for T in other attributes. */
bool match_has_one_shape(const match *pair, int of);
bool match_has_one_meaning(const pairing *files, const match *pair, int of);

/* The reference has a room of its own, and all other sides share one. */
wsm5_status pairing_load(pairing *files, const match *pair, int of, loaded *values,
                         wsm5_error *error);
/* The result and the reference, which hold until the next load. `lost_apart` may be NULL. */
wsm5_status pairing_load_both(pairing *files, const match *pair, view_pair *views, bool *lost_apart,
                              wsm5_error *error);
