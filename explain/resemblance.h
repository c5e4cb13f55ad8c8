/* The processes whose patterns a difference has, cell by cell, though by no one factor. */
#pragma once

#include "explain/batch.h"

/* Fills the answer's ranking, and its suspects if together they match well. */
wsm5_status find_resemblance(const batch *sample, explanation *answer, wsm5_error *error);
