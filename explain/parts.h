/* What the stages of an explanation share. */
#pragma once

#include "compare/file_comparison.h"
#include "explain/batch.h"
#include "explain/explain.h"

/* causes.c */
const char *cause_name(cause_id cause);
bool has_cause(const subject *of, cause_id cause);
/* What the factor multiplies. */
double usual_value_of(const subject *of, cause_id cause);
double factor_within_range(const subject *of, cause_id cause, double factor);

/* The input's columns, stepped with the suspects' factors. */
wsm5_status step_with_suspects(const batch *columns, const suspect *suspects, int count,
                               double *stepped, wsm5_error *error);

/* rounding.c. The error of a process's constants in single precision. WRF's gamma function, a
 * product of 10,000 factors, reaches it. */
#define ROUNDING_OF_CONSTANTS 2e-4

/* Raises each floor to what rounding does to that very value, as in a column that jumps. */
wsm5_status widen_floors(batch *b, wsm5_error *error);

/* lists.c. Rising numbers, as runs. A zeroed one is empty. */
typedef struct number_list {
    int64_t count;
    int runs;
    int64_t first[6], last[6];
    bool has_more;
} number_list;

void list_number(number_list *list, int64_t number);
/* "1, 33 to 37" */
phrase listed_numbers(number_list list);

/* "qc, qr and qs" */
phrase listed_fields(field_set fields);
/* Adds entry `n` of `count` to such a list. */
phrase listed_with(phrase list, const char *entry, int n, int count);

/* layout.c. Of cells. */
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

/* survey.c */
typedef struct survey {
    state_verdict rule; /* against our step in double */
    bool sampled;       /* more columns differ than the sample holds */
    layout_fault layout;
} survey;

/* Fills the batch with the worst columns, others that differ, and some that do not. */
wsm5_status survey_domain(batch *sample, survey *found, wsm5_error *error);

wsm5_tolerance tolerance_for(const subject *of);

/* regression.c. One cell, in floors. */
typedef struct observation {
    double difference, patterns[MOST_SUSPECTS];
} observation;

/* Cells that have another cause do not move the answer, as they would in least squares. The scratch
 * has room for a value for each cell. */
void robust_regression(const observation *cells, int cell_count, int pattern_count, double *scratch,
                       double multiples[MOST_SUSPECTS]);

/* fit.c */
typedef struct fit {
    int count; /* 0 where there are no such factors */
    suspect suspects[MOST_SUSPECTS];
    double columns_left; /* of the domain, beyond rounding with them */
    double cost;
} fit;

/* `nearest` is a circumstance that alone mends most of the difference, or has NO_CAUSE. */
wsm5_status fit_factors(const batch *sample, fit *best, suspect *nearest, wsm5_error *error);

/* resemblance.c. Fills the answer's ranking, and its suspects if together they match well. */
wsm5_status find_resemblance(const batch *sample, explanation *answer, wsm5_error *error);

/* sentences.c. Writes the answer's headline and detail. */
void put_into_words(const subject *of, const survey *whole, explanation *answer);

/* With enough digits to tell it from 1. */
phrase factor_phrase(double factor);
