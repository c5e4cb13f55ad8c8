/* What can make a result differ: a lever, or one of the circumstances of the call. */
#pragma once

#include "explain/batch.h"

const char *cause_name(cause_id cause);
bool has_cause(const subject *of, cause_id cause);
/* What the factor multiplies. */
double usual_value_of(const subject *of, cause_id cause);
double factor_within_range(const subject *of, cause_id cause, double factor);

/* The input's columns, stepped with the suspects' factors. */
wsm5_status step_with_suspects(const batch *columns, const suspect *suspects, int count,
                               double *stepped, wsm5_error *error);
