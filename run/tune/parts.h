/* What the parts of wsm5_tune share. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "cli/progress.h"
#include "device/block_choice.h"
#include "device/tuning_file.h"
#include "io/output_file.h"
#include "run/timing/workload.h"

/* ranking.c */
enum { MOST_CANDIDATES = 192 };

/* All candidates are screened on a small domain, and the best meet in a final on a large one. */
typedef enum stage { STAGE_SCREENING, STAGE_FINAL, STAGE_COUNT } stage;

/* From best to worst. */
typedef enum standing { STANDING_SOUND, STANDING_WRONG, STANDING_UNLAUNCHED } standing;

typedef struct candidate {
    block_size size;
    standing standing;
    char reason[256];                /* where it is not sound */
    double ns_per_cell[STAGE_COUNT]; /* the mean over the inputs; 0 where it took no part */
    bool incumbent;                  /* what the library takes without the user's file */
} candidate;

typedef struct ranking {
    candidate candidates[MOST_CANDIDATES];
    int count;
    char incumbent_source[256];
} ranking;

/* The sizes that are worth a try on this many levels. */
void list_candidates(int levels, block_size incumbent, ranking *field);

/* Sound finalists, then the other sound ones, each by their time, and then those that failed. */
void rank_candidates(ranking *field);

/* These take a ranked field. The winner is NULL if no finalist is sound. */
const candidate *winner_of(const ranking *field);
void print_ranking(const ranking *field, bool in_full, FILE *stream);

/* search.c */
enum { MOST_TUNING_INPUTS = 32 };

/* Inputs that share one row of the tuning file: the same scheme, precision and level count. */
typedef struct input_group {
    workload_spec inputs[MOST_TUNING_INPUTS]; /* without a size, they are made to fill a GPU */
    int count;
    wsm5_precision precision;
    int levels;

    wsm5_info untuned; /* the device, and what the library takes by itself */
    ranking field;
} input_group;

static inline wsm5_scheme scheme_of(const input_group *group)
{
    return (wsm5_scheme)group->inputs[0].input.scheme;
}

/* A progress line that counts each candidate on each input. */
typedef struct search_progress {
    progress line;
    int64_t done;
} search_progress;

/* Asks the library for its untuned choice, and lists the group's candidates. */
wsm5_status prepare_search(input_group *group, wsm5_config gpu, wsm5_error *error);
/* Times and ranks them. */
wsm5_status search_blocks(input_group *group, wsm5_config gpu, search_progress *shown,
                          wsm5_error *error);

/* save.c. Makes the file and its folders where they are missing. Keeps all that is there, comments
 * too, but for rows that a new one covers. Fails if the file has a wrong line. The caller commits
 * or discards the output, also after a failure. */
wsm5_status draft_tuning_file(const char *path, const tuning_row *rows, int count,
                              output_file *output, wsm5_error *error);

/* Finds the same failures before any time is spent, and leaves the file as it is. */
wsm5_status check_tuning_file(const char *path, wsm5_error *error);
