/* Effective radii for the radiation, in metres. A `content` is in kg/m3. */
#pragma once

#include "physics/particles.h"

LANE_FN mask radiates(lane content)
{
    return above(content, REAL(1e-12));
}

LANE_FN lane limited_radius(radius_parameters limits, lane radius, lane content)
{
    return either(radiates(content), lane_clamp(radius, REAL(limits.least), REAL(limits.most)),
                  REAL(limits.absent));
}

LANE_FN lane cloud_radius(const all_coefficients *c, lane content)
{
    if (!any_of(radiates(content)))
        return as_lane(REAL(parameters.cloud_radius.absent));
    const lane cubed_in_um = content * c->diagnostic.cloud_radius_cubed * REAL(1e18);
    const lane radius = REAL(1e-6) * rough_power(cubed_in_um, REAL(1.0 / 3));
    return limited_radius(parameters.cloud_radius, radius, content);
}

LANE_FN lane ice_radius(const all_coefficients *c, lane content)
{
    if (!any_of(radiates(content)))
        return as_lane(REAL(parameters.ice_radius.absent));
    const lane radius = REAL(0.75) * REAL(0.163) * REAL(MM) *
                        rough_exp2(crystals_of(&c->step, content).log_diameter);
    return limited_radius(parameters.ice_radius, radius, content);
}

LANE_FN lane snow_radius(const all_coefficients *c, lane content, lane celsius)
{
    if (!any_of(radiates(content)))
        return as_lane(REAL(parameters.snow_radius.absent));
    const lane log_length4 = snow_log_length4(&c->step, content, radiates(content),
                                              log_intercept_factor(&c->step, -celsius));
    return limited_radius(parameters.snow_radius, REAL(0.5 * MM) * length_to(log_length4, 1),
                          content);
}
