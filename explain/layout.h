/* Faults of layout, which show in where a result differs: what was left as it came, shifted, or
 * never written. */
#pragma once

#include "compare/wording.h"
#include "explain/batch.h"

/* Of cells. */
typedef struct stepping_tally {
    int64_t changed; /* by our step, and clearly */
    int64_t kept;    /* of those, as in the input */
    int64_t differing;
} stepping_tally;

enum { VALUES_UP, VALUES_DOWN, CHANGES_UP, CHANGES_DOWN, SHIFTS };

typedef struct field_tally {
    stepping_tally stepping;
    int64_t nonzero, broken;
    cell_place first_broken;
    int64_t far_off, shifted[SHIFTS]; /* the second, of the first */
} field_tally;

typedef enum column_state { NOTHING_TO_STEP, STEPPED, UNSTEPPED } column_state;

typedef struct layout_tally {
    int64_t differing, differing_unstepped; /* cells: all, and those in unstepped columns */
    field_tally fields[FIELD_COUNT];
    stepping_tally levels[WSM5_MAX_LEVELS];
    uint8_t *columns; /* a column_state for each of the domain's */
} layout_tally;

void layout_add(layout_tally *tally, const batch *columns);

typedef struct layout_fault {
    phrase words; /* empty for none */
    bool accounts_for_all;
    bool is_plain; /* no process could do it, whatever else differs */
} layout_fault;

layout_fault layout_fault_in(const layout_tally *tally, const subject *of);
