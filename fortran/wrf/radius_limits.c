#include "fortran/wrf/radius_limits.h"

#include <math.h>

#include "base/error.h"
#include "schemes/schemes.h"

static const field_id radii[RADII] = {FIELD_RE_CLOUD, FIELD_RE_ICE, FIELD_RE_SNOW};

static radius_parameters usual_limits(wsm5_scheme scheme, int radius)
{
    const parameter_set *p = wsm5_schemes[scheme]->parameters;
    return (radius_parameters[RADII]){p->cloud_radius, p->ice_radius, p->snow_radius}[radius];
}

wsm5_status check_radius_limits(wsm5_scheme scheme, const radius_limits *limits, wsm5_error *error)
{
    for (int n = 0; n < RADII; n++) {
        const double highest = usual_limits(scheme, n).most;
        if (!(limits->background[n] <= limits->most[n] && (float)limits->most[n] <= (float)highest))
            return wsm5_fail(
                error, WSM5_BAD_ARGUMENT,
                "the limits of %s are %g to %g m; they must rise, and end at %g at most",
                wsm5_fields[radii[n]].name, limits->background[n], limits->most[n], highest);
    }
    return WSM5_OK;
}

static double as_stored(double value, wsm5_precision precision)
{
    return precision == WSM5_SINGLE ? (float)value : value;
}

bool are_usual_limits(wsm5_scheme scheme, const radius_limits *limits, wsm5_precision precision)
{
    for (int n = 0; n < RADII; n++)
        if (limits->background[n] != as_stored(usual_limits(scheme, n).absent, precision) ||
            limits->most[n] != as_stored(usual_limits(scheme, n).most, precision))
            return false;
    return true;
}

void apply_radius_limits(wsm5_scheme scheme, const radius_limits *limits, const wsm5_state *tile)
{
    const wsm5_precision precision = tile->precision;
    for (int n = 0; n < RADII; n++) {
        const double absent = as_stored(usual_limits(scheme, n).absent, precision);
        const double least = limits->background[n], most = limits->most[n];
        for (int64_t j = 0; j < tile->nj; j++)
            for (int64_t k = 0; k < tile->nk; k++) {
                void *row = wsm5_row_of(tile, radii[n], k, j);
                for (int64_t i = 0; i < tile->ni; i++) {
                    const double radius = real_at(row, precision, i);
                    set_real_at(row, precision, i,
                                radius == absent ? least : fmax(fmin(radius, most), least));
                }
            }
    }
}
