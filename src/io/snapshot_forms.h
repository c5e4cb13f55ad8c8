/* Which arrays a snapshot holds, and in which order. */
#pragma once

#include "io/dataset.h"

typedef struct snapshot_form {
    dataset_kind kind;
    wsm5_scheme scheme;
    field_id records[FIELD_COUNT + 1]; /* in their order, and then FIELD_COUNT */
    bool is_named;                     /* a record of text after the bounds lists them */
} snapshot_form;

/* Those that nothing in the file names. NULL past the last. */
const snapshot_form *unnamed_form(int number);

snapshot_form snapshot_form_for(dataset_kind kind, const wsm5_state *state);

#define NAMES_START "holds"

typedef struct record_names {
    char text[4096];
} record_names;

record_names names_of_form(const snapshot_form *form);
wsm5_status form_from_names(const record_names *names, snapshot_form *form, wsm5_error *error);
