/* What the rates of a step say of one cell's water. */
#pragma once

#include "tests/core/support.h"

static inline dataset with_rates(const dataset *input, wsm5_scheme scheme)
{
    dataset data = copy_of(input);
    REQUIRE_OK(dataset_add_fields(&data, fields_of_scheme(scheme, ROLE_RATE), &error));
    /* NaN, so that a cell which is never written shows. */
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (fields_of_scheme(scheme, ROLE_RATE).has[field])
            memset(wsm5_field(&data.state, field), 0xff, array_bytes(&data.state, field));
    return data;
}

typedef struct cell_budget {
    double gain[FIELD_COUNT + 1], turnover[FIELD_COUNT + 1];
    int negative_rates;
    /* Where WSM7's graupel runs out, WRF may take more snow than there is, and makes up the rest.
     */
    double overdrawn_snow;
} cell_budget;

static inline cell_budget budget_of(wsm5_scheme scheme, const dataset *before, const dataset *after,
                                    int64_t n)
{
    const wsm5_state *now = &after->state;
    cell_budget budget = {0};
    for (field_id rate = 0; rate < FIELD_COUNT; rate++) {
        if (wsm5_fields[rate].quantity != QUANTITY_RATE || !wsm5_field(now, rate))
            continue;
        const process_info flow = process_in(scheme, rate);
        const double amount = after->delt * real_at(wsm5_field(now, rate), now->precision, n);
        budget.gain[flow.to] += amount;
        budget.gain[flow.from] -= amount;
        budget.turnover[flow.to] += fabs(amount);
        budget.turnover[flow.from] += fabs(amount);
        budget.negative_rates +=
            amount < 0 && flow.from != FIELD_COUNT && flow.from != FIELD_Q && flow.to != FIELD_Q;
    }
    if (now->qh && real_at(now->qs, now->precision, n) == 0 &&
        real_at(now->qg, now->precision, n) == 0 && budget.turnover[FIELD_QG] > 0) {
        const double start = fmax(real_at(before->state.qs, now->precision, n), 0);
        budget.overdrawn_snow = fmax(-(start + budget.gain[FIELD_QS]), 0);
    }
    return budget;
}
