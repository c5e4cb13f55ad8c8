/* The table of schemes. Each has its steps in STEPS.h, which every back end compiles, and its
 * descriptor in STEPS.c. Schemes that differ only in their coefficients share these. */
#ifndef WSM5_SCHEMES_SCHEMES_H
#define WSM5_SCHEMES_SCHEMES_H

#include "base/fields.h"
#include "column/scratch_shape.h"
#include "physics/coefficient_table.h"

/* ROW(the end of its name in wsm5_scheme, STEPS, those with physics/instruments.h switched on if it
 * has any, what the caller passes). The build reads these rows too. */
#define FOR_EACH_SCHEME(ROW, with)                                                                 \
    ROW(WRF4, wrf4, wrf4_instrumented, with)                                                       \
    ROW(2008, 2008, 2008, with)                                                                    \
    ROW(WSM6, wsm6, wsm6_instrumented, with) ROW(WSM6_HAIL, wsm6, wsm6_instrumented, with)

#define COUNT_SCHEME(id, ...) COUNTED_SCHEME_##id,
enum { FOR_EACH_SCHEME(COUNT_SCHEME, ) SCHEME_COUNT };

typedef struct falling_layer {
    double qr, qs, qi, density, kelvin, depth;
} falling_layer;

typedef struct scheme_descriptor {
    const char *name;
    field_set required, optional;
    int levers; /* it has those that are IN_WSM5 or IN_WSM6, or with 0 none */
    scratch_shape scratch;
    int gpu_registers[2]; /* by precision */
    const parameter_set *parameters;
    const char *leak; /* where it does not conserve water, or NULL */
    /* For a fall that has a cap on its passes. The table is one for double precision. */
    double (*passes_needed)(const coefficient_table *table, const falling_layer *layer);
} scheme_descriptor;

#define FIELDS_OF_WSM5                                                                             \
    (FIELD_BIT(FIELD_TH) | FIELD_BIT(FIELD_Q) | FIELD_BIT(FIELD_QC) | FIELD_BIT(FIELD_QR) |        \
     FIELD_BIT(FIELD_QI) | FIELD_BIT(FIELD_QS) | FIELD_BIT(FIELD_RAIN) |                           \
     FIELD_BIT(FIELD_RAINNCV) | FIELD_BIT(FIELD_SR) | FIELD_BIT(FIELD_DEN) |                       \
     FIELD_BIT(FIELD_PII) | FIELD_BIT(FIELD_P) | FIELD_BIT(FIELD_DELZ))
#define FIELDS_OF_SNOWFALL (FIELD_BIT(FIELD_SNOW) | FIELD_BIT(FIELD_SNOWNCV))
#define FIELDS_OF_RADAR_AND_RADII                                                                  \
    (FIELD_BIT(FIELD_REFL_10CM) | FIELD_BIT(FIELD_RE_CLOUD) | FIELD_BIT(FIELD_RE_ICE) |            \
     FIELD_BIT(FIELD_RE_SNOW))
#define RATE_BIT_IF(wanted, id, name, schemes, ...)                                                \
    | ((schemes) & (wanted) ? FIELD_BIT(FIELD_##id) : 0)
#define FIELDS_OF_RATES(wanted) (FIELD_BIT(FIELD_HEATING) FOR_EACH_RATE(RATE_BIT_IF, wanted))
#define LEAK_OF_PARCELS "as in WRF, the fall does not conserve water at the ground or the model top"

extern const scheme_descriptor *const wsm5_schemes[SCHEME_COUNT];

static inline field_set diagnostics_of(wsm5_scheme scheme)
{
    return wsm5_schemes[scheme]->optional & FIELDS_DIAGNOSTIC;
}

static inline field_set rates_of(wsm5_scheme scheme)
{
    return wsm5_schemes[scheme]->optional & FIELDS_RATES;
}

static inline bool needs_instruments(const coefficient_table *table, const wsm5_state *state)
{
    return table->has_factors || wsm5_fields_of(state) & FIELDS_RATES;
}

static inline bool has_graupel(wsm5_scheme scheme)
{
    return wsm5_schemes[scheme]->required & FIELD_BIT(FIELD_QG);
}

/* Schemes that share their kernels also share their block sizes. */
wsm5_scheme wsm5_first_with_kernels_of(wsm5_scheme scheme);

/* For lists of choices: NULL past the last. */
const char *wsm5_scheme_choice(int scheme);

#endif
