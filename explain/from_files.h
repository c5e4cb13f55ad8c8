/* A subject from an input file and a result file. */
#pragma once

#include "compare/side.h"
#include "explain/explain.h"

enum { SCHEME_OF_INPUT = -1 };

typedef struct explain_request {
    const char *input, *result;
    int scheme;   /* or SCHEME_OF_INPUT: the first that has its species */
    int64_t time; /* of the input, and of a result that has several */
    double dt;    /* 0 for the input's */
} explain_request;

static inline wsm5_scheme scheme_asked_for(const explain_request *request, const wsm5_state *input)
{
    if (request->scheme != SCHEME_OF_INPUT)
        return (wsm5_scheme)request->scheme;
    return wsm5_scheme_for(wsm5_fields_of(input));
}

/* A zeroed one is closed. It points into itself, so it must stay where it was opened. */
typedef struct subject_files {
    subject asked;
    dataset input;
    side result;
    value_room rooms[FIELD_COUNT];
} subject_files;

/* Close it after a failure too. */
wsm5_status subject_files_open(const explain_request *request, subject_files *files,
                               wsm5_error *error);
void subject_files_close(subject_files *files);
