/* What a run of the benchmark found, as tables and as JSON. */
#pragma once

#include "run/timing/entrant.h"

enum { MOST_INPUTS = 64, MOST_PEERS = 8, MOST_ENTRANTS = MOST_PEERS + 6 };
enum { MOST_ROWS = MOST_INPUTS * MOST_ENTRANTS, PART_SIZE = 16 };

typedef struct measurement {
    char part[PART_SIZE]; /* of the targets, or "" */
    workload_shape shape;
    const method *method;
    char title[256];
    wsm5_info info;
    timing time;
    double ratio; /* of its time to that of `ratio_to`; NaN without one */
    char ratio_to[256];
    bool wrong;
} measurement;

typedef enum target_sense { AT_LEAST, AT_MOST } target_sense;

/* A bound of 0 is absent. */
typedef struct target {
    char title[160];
    target_sense sense;
    double must, goal;
    const char *unit; /* NULL for a ratio */
} target;

typedef struct target_result {
    char part[PART_SIZE], set[PART_SIZE];
    target target;
    double value;   /* NaN if it was not measured, */
    wsm5_error why; /* and then the reason */
} target_result;

typedef struct report {
    char processor[256], gpu[256];
    int processor_count;
    bool any_wrong;
    int measurement_count, target_count;
    measurement measurements[MOST_ROWS];
    target_result targets[MOST_ROWS];
} report;

void report_note_machine(report *found);
/* Adds and prints an entrant that ran, rightly or wrongly. `baseline` may be NULL. */
void report_measurement(report *found, const char *part, const entrant *timed,
                        const entrant *baseline);
void report_print_machine(const report *found);
void report_print_targets(const report *found);
void report_write_json(const report *found, FILE *stream);

/* "not run", "missed", "met", "goal met", or NULL for a figure without a bound. */
const char *target_verdict(const target_result *result);

static inline double ns_per_cell(const measurement *row)
{
    return 1e9 * row->time.median / cell_count(&row->shape);
}

static inline const char *check_of(const measurement *row)
{
    return row->wrong ? "wrong" : row->method->proof;
}
