/* The numbers of the scheme that no host sets, in SI units. */
#ifndef WSM5_PHYSICS_PARAMETERS_H
#define WSM5_PHYSICS_PARAMETERS_H

#define PI 3.14159265358979323846

/* The kernels keep particle sizes in millimetres, where their powers stay far from underflow and
 * their logarithms near zero. */
#define MM 1e-3

#define Q_SMALL 1e-9 /* less rain or snow than this has a fixed, small size */
#define LONGEST_SUBSTEP 120.0
#define TRIPLE_POINT_CELSIUS 0.01

#define CLOUD_DROPS 3e8 /* per m3 */

/* Intercepts N0 of the size distributions, and fall speeds a * D^b. */
#define RAIN_INTERCEPT 8e6
#define RAIN_A 841.9
#define RAIN_B 0.8
#define SNOW_INTERCEPT 2e6
#define SNOW_A 11.72
#define SNOW_B 0.41
#define SNOW_INTERCEPT_GROWTH 0.12 /* per kelvin of cold */
#define ICE_A 1.49e4
#define ICE_B 1.31
#define ICE_LARGEST_DIAMETER 5e-4

/* WRF's gamma function is Weierstrass's product cut at 10,000 factors, up to 0.1 % too low. */
#define RAIN_GAMMA_SWEEP 4.690786833363886        /* of 3 + b */
#define RAIN_GAMMA_FALL 17.817328905832817        /* of 4 + b */
#define RAIN_GAMMA_VENTILATION 1.8265869519789006 /* of 2.5 + b/2 */
#define SNOW_GAMMA_SWEEP 3.0115638223108796
#define SNOW_GAMMA_FALL 10.265419060185017
#define SNOW_GAMMA_VENTILATION 1.5502934809753752

/* Dynamic viscosity is VISCOSITY_SCALE * T^1.5 / (T + 120), and vapour diffuses at
 * DIFFUSIVITY_SCALE * T^DIFFUSIVITY_POWER / p. */
#define VISCOSITY_SCALE 1.496e-6
#define CONDUCTIVITY_PER_VISCOSITY 1414.0
#define DIFFUSIVITY_SCALE 8.794e-5
#define DIFFUSIVITY_POWER 1.81

#define WET_SNOW_BINS 50

#endif
