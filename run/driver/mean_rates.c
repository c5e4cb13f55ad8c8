/* The rates of several steps, as their mean. */
#include "run/driver/parts.h"

wsm5_status mean_rates_open(const wsm5_state *on_host, mean_rates *mean, wsm5_error *error)
{
    *mean = (mean_rates){.latest = wsm5_keeping(on_host, ROLE_RATE),
                         .sums = dataset_without_arrays(DATASET_RATES, WSM5_DOUBLE, on_host->ni,
                                                        on_host->nk, on_host->nj)};
    return dataset_add_fields(&mean->sums, wsm5_fields_of(&mean->latest), error);
}

wsm5_status mean_rates_add(mean_rates *mean, wsm5_context *context, const wsm5_state *stepped,
                           wsm5_error *error)
{
    const wsm5_state *latest = &mean->latest;
    if (stepped->memory == WSM5_DEVICE && wsm5_holds_any(latest, ROLE_RATE))
        WSM5_TRY(wsm5_download(context, stepped, latest, error));
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        double *sums = wsm5_field(&mean->sums.state, field);
        const void *rates = wsm5_field(latest, field);
        for (int64_t n = 0, cells = field_length(latest, field); sums && n < cells; n++)
            sums[n] += real_at(rates, latest->precision, n);
    }
    mean->steps++;
    return WSM5_OK;
}

void mean_rates_close(mean_rates *mean)
{
    const wsm5_state *latest = &mean->latest;
    for (field_id field = 0; field < FIELD_COUNT && mean->steps > 0; field++) {
        const double *sums = wsm5_field(&mean->sums.state, field);
        void *rates = wsm5_field(latest, field);
        for (int64_t n = 0, cells = field_length(latest, field); sums && n < cells; n++)
            set_real_at(rates, latest->precision, n, sums[n] / (double)mean->steps);
    }
    dataset_free(&mean->sums);
}
