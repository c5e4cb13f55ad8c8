/* Columns of one input, and the directions and norms by which their derivatives are judged. */
#pragma once

#include "io/dataset.h"
#include "schemes/levers.h"
#include "wsm5_derivatives.h"

enum { MOST_COLUMNS = 256 };

typedef struct by_column {
    double of[MOST_COLUMNS];
} by_column;

/* One row of evenly spread columns in double, with room for diagnostics. A little noise takes
 * uniform ones off their ties. */
wsm5_status take_sample(const dataset *input, wsm5_scheme scheme, dataset *sample,
                        wsm5_error *error);

typedef struct direction {
    dataset change;
    wsm5_lever levers[LEVER_COUNT + 1];
    lever_id ids[LEVER_COUNT];
} direction;

/* Of size 1: 1 K, all of a hydrometeor or a lever, a tenth of the vapour, a hundredth of the air.
 * The change is a copy of the sample already. */
void choose_direction(const dataset *sample, wsm5_scheme scheme, const lever_set *levers,
                      direction *way);

/* Of size 1 in the norm below, for every result. */
void choose_weights(const wsm5_state *weights);

/* The sum of factor times state. Any but the first may be NULL. */
typedef struct term {
    double factor;
    const wsm5_state *state;
} term;

typedef struct terms {
    term of[3];
} terms;

void set_to(const wsm5_state *state, terms sum);
/* Over the results that the first state has, scaled to about equal energy. */
by_column norm_of(terms sum);
by_column product_of(const wsm5_state *a, const wsm5_state *b, int roles);
