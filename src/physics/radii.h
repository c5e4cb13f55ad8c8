/* Effective radii for the radiation, in metres. A `content` is in kg/m3. */
#ifndef WSM5_PHYSICS_RADII_H
#define WSM5_PHYSICS_RADII_H

#include "physics/particles.h"

LANE_FN mask radiates(lane content)
{
    return above(content, REAL(1e-12));
}

LANE_FN lane cloud_radius(const diagnostic_coefficients *d, lane content)
{
    const lane absent = as_lane(REAL(2.49e-6));
    if (!any_of(radiates(content)))
        return absent;
    const lane cubed_in_um = content * d->cloud_radius_cubed * REAL(1e18);
    const lane radius = REAL(1e-6) * lane_exp2_times(REAL(1.0 / 3), lane_log2(cubed_in_um));
    return either(radiates(content), lane_clamp(radius, REAL(2.51e-6), REAL(50e-6)), absent);
}

LANE_FN lane ice_radius(lane content)
{
    const lane absent = as_lane(REAL(4.99e-6));
    if (!any_of(radiates(content)))
        return absent;
    const lane radius = REAL(0.75 * 0.163 * MM) * lane_exp2(crystals_of(content).log_diameter);
    return either(radiates(content), lane_clamp(radius, REAL(10.01e-6), REAL(125e-6)), absent);
}

LANE_FN lane snow_radius(const coefficients *c, lane content, lane celsius)
{
    const lane absent = as_lane(REAL(9.99e-6));
    if (!any_of(radiates(content)))
        return absent;
    const lane size = snow_size(c, content, radiates(content), log_intercept_factor(-celsius));
    const lane radius = REAL(0.5 * MM) * length_to(size, 1);
    return either(radiates(content), lane_clamp(radius, REAL(25e-6), REAL(999e-6)), absent);
}

#endif
