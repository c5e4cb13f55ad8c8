/* The rates of several steps, as their mean. */
#pragma once

#include "io/dataset.h"

/* A zeroed one is closed, and does nothing. */
typedef struct mean_rates {
    wsm5_state latest; /* the rates alone of a dense state on the host */
    dataset sums;
    int64_t steps;
} mean_rates;

/* It stays closed for a state without rates. */
wsm5_status mean_rates_open(const wsm5_state *on_host, mean_rates *mean, wsm5_error *error);
/* After each step of that state, or of its copy on the device. */
wsm5_status mean_rates_add(mean_rates *mean, wsm5_context *context, const wsm5_state *stepped,
                           wsm5_error *error);
/* Leaves the mean in the host's state. */
void mean_rates_close(mean_rates *mean);
