/* One pass over the whole domain, which leaves a sample of its columns for a closer look. */
#pragma once

#include "explain/layout.h"

typedef struct survey {
    bool passes; /* the agreement rule, against our step in double */
    phrase why_it_fails;
    bool sampled; /* more columns differ than the sample holds */
    layout_fault layout;
} survey;

/* Fills the batch with the worst columns, others that differ, and some that do not. */
wsm5_status survey_domain(batch *sample, survey *found, wsm5_error *error);

wsm5_tolerance tolerance_for(const subject *of);
