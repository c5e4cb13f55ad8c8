/* Block sizes in the order of their merit. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "device/block_choice.h"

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
