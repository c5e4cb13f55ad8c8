/* The names that the user chose or excepted, and all that a comparison then left out. */
#pragma once

#include "compare/request.h"
#include "io/pool.h"

/* Why something is left out. */
typedef enum omission {
    NOT_OMITTED,
    EXCEPTED,
    NOT_CHOSEN,
    CARRIED_OVER, /* by a driver, from its input */
    NOT_HELD,     /* by one side, which cannot hold everything */
    NOT_READ,     /* by a driver, from an input */
    COUNTED_ELSEWHERE
} omission;

typedef struct listed_name {
    char *text;
    bool was_met;
    omission why;
} listed_name;

typedef struct name_set {
    listed_name *names;
    int count;
} name_set;

typedef struct scope {
    pool *memory;
    name_set only, except, left_out;
} scope;

wsm5_status scope_open(const file_request *request, scope *made, wsm5_error *error);

/* Of `only` or `except`. It notes that the name was met. The name may be NULL. */
bool names_hold(const name_set *set, const char *name);

wsm5_status scope_leave_out(scope *chosen, const char *name, omission why, wsm5_error *error);

/* Refuses a name that was never met, and orders what was left out by its reasons. */
wsm5_status scope_finish(scope *chosen, wsm5_error *error);
