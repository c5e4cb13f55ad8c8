/* The numbers of a scheme that no host sets, in SI units; docs/physics.md has their equations.
 *
 * Each scheme defines a constant `parameters` before it includes the processes. They read powers
 * and thresholds from it directly, which costs a GPU no load; coefficients.c works out the rest. */
#pragma once

#include <stdbool.h>

/* An exponential size distribution of particles that fall at a * D^b. */
typedef struct precipitation_parameters {
    double intercept;      /* N0 */
    double steepest_slope; /* that of amounts up to q_small */
    double a, b;
    double gamma_of_sweep, gamma_of_fall, gamma_of_ventilation; /* of 3 + b, 4 + b, 2.5 + b/2 */
    double still_weight, ventilated_weight;                     /* of the surface's two terms */
} precipitation_parameters;

typedef struct ice_parameters {
    double number_scale, number_power, fewest, most; /* Ni, per m3, from the content */
    double diameter_scale, smallest, largest;        /* Di, from the mass of one crystal */
    double a, b;
    double nuclei, nuclei_growth;        /* per m3 at freezing, and for each kelvin of cold */
    double nucleus_scale, nucleus_power; /* the content that so many nuclei give */
    double content_per_diameter8;        /* the content of crystals of one diameter */
} ice_parameters;

/* What a scheme with graupel adds. Its kernels take the density, and the intercept, slope and
 * speed of `sizes`, from the coefficients alone, so that they also serve hail. */
typedef struct graupel_parameters {
    precipitation_parameters sizes;
    double density;
    double least_joint;            /* snow and graupel that sum to no more have no speed */
    double gamma_of_mass_sweep;    /* of 6 + b, for rain */
    double collected_snow_density; /* in Pracs, whatever the host's */
    double scant;                  /* with less rain, or rain and snow, a collision yields snow */
    double snow_threshold, snow_conversion, snow_conversion_decay; /* Pgaut: per s, per kelvin */
} graupel_parameters;

/* What hail adds to that. Graupel turns to hail by the numbers by which snow turns to graupel. */
typedef struct hail_parameters {
    precipitation_parameters sizes;
    double density;
    double graupel_efficiency;
    double drag, gamma_of_wet_growth; /* of 2.75 */
    double dry_share;                 /* of the water that it could freeze, up to which it is dry */
} hail_parameters;

typedef struct radius_parameters {
    double absent, least, most;
} radius_parameters;

typedef struct parameter_set {
    double longest_substep;
    double q_small;

    double cloud_drops; /* Nc, per m3 */
    double critical_drop_radius, drop_collection_efficiency;

    precipitation_parameters rain, snow;
    double snow_intercept_growth, largest_snow_intercept; /* per kelvin of cold; N0s * f */
    double snow_size_zero;      /* the kelvin from which f counts inside the snow's size */
    double snow_sticking_decay; /* per kelvin of cold */
    ice_parameters ice;

    double bigg_scale, bigg_growth;
    double homogeneous_freezing; /* kelvin of cold */

    radius_parameters cloud_radius, ice_radius, snow_radius;

    /* Where schemes differ. */
    double coldest_bigg;         /* kelvin of cold */
    bool caps_vapour_pressure;   /* at 0.99 of the pressure */
    bool snow_keeps_first_size;  /* its intercept ignores what melts and freezes in a sub-step */
    bool snow_size_from_t0c;     /* the host's freezing point replaces snow_size_zero */
    bool dry_air_capacity_in_lv; /* in place of vapour's, in Lv's change with temperature */
    bool spares_cloud_traces;    /* up to qmin, from Bigg's freezing */
    bool has_simple_ice;         /* qc and qr are ice and snow where it is cold */
    bool has_graupel;
    graupel_parameters graupel;
    bool has_hail;
    hail_parameters hail;
    bool condenses_in_any_cold; /* in double, its feedback sees past the floor of temperature */
} parameter_set;

/* WRF's gamma function is Weierstrass's product cut at 10,000 factors, up to 0.1 % too low. */
/* clang-format off */
#define SHAPE_OF_DROPS .b = 0.8, \
    .gamma_of_sweep = 4.690786833363886, .gamma_of_fall = 17.817328905832817, \
    .gamma_of_ventilation = 1.8265869519789006, .still_weight = 0.78, .ventilated_weight = 0.31

#define STANDARD_PARAMETERS \
    .longest_substep = 120, .q_small = 1e-9, \
    .cloud_drops = 3e8, .critical_drop_radius = 8e-6, .drop_collection_efficiency = 0.55, \
    .rain = {.intercept = 8e6, .steepest_slope = 8e4, .a = 841.9, SHAPE_OF_DROPS}, \
    .snow = {.intercept = 2e6, .steepest_slope = 1e5, .a = 11.72, .b = 0.41, \
             .gamma_of_sweep = 3.0115638223108796, .gamma_of_fall = 10.265419060185017, \
             .gamma_of_ventilation = 1.5502934809753752, \
             .still_weight = 0.65, .ventilated_weight = 0.44}, \
    .snow_intercept_growth = 0.12, .largest_snow_intercept = 1e11, \
    .snow_size_zero = 273.15, .snow_sticking_decay = 0.07, \
    .ice = {.number_scale = 5.38e7, .number_power = 0.75, .fewest = 1e3, .most = 1e6, \
            .diameter_scale = 11.9, .smallest = 1e-25, .largest = 5e-4, \
            .a = 1.49e4, .b = 1.31, \
            .nuclei = 1e3, .nuclei_growth = 0.1, .nucleus_scale = 4.92e-11, .nucleus_power = 1.33, \
            .content_per_diameter8 = 2.08e22}, \
    .bigg_scale = 100, .bigg_growth = 0.66, .homogeneous_freezing = 40, \
    .cloud_radius = {.absent = 2.49e-6, .least = 2.51e-6, .most = 50e-6}, \
    .ice_radius = {.absent = 4.99e-6, .least = 10.01e-6, .most = 125e-6}, \
    .snow_radius = {.absent = 9.99e-6, .least = 25e-6, .most = 999e-6}

#define GRAUPEL_PARAMETERS(its_intercept, its_density, its_a, its_slope) \
    STANDARD_PARAMETERS, .coldest_bigg = 50, .caps_vapour_pressure = true, \
    .spares_cloud_traces = true, .has_graupel = true, \
    .graupel = {.sizes = {.intercept = (its_intercept), .steepest_slope = (its_slope), \
                          .a = (its_a), SHAPE_OF_DROPS}, \
                .density = (its_density), .least_joint = 1e-15, \
                .gamma_of_mass_sweep = 495.4595673713813, .collected_snow_density = 100, \
                .scant = 1e-4, .snow_threshold = 6e-4, .snow_conversion = 1e-3, \
                .snow_conversion_decay = 0.09}
#define USUAL_GRAUPEL_PARAMETERS GRAUPEL_PARAMETERS(4e6, 500, 330, 6e4)
/* clang-format on */
