/* What each scheme is. All code above the physics asks here, and names no species or process.
 *
 * STEPS.h has a scheme's species, processes and steps, and every back end compiles it. STEPS.c
 * makes the descriptor from it. schemes.cmake lists the schemes. */
#pragma once

#include "base/fields.h"
#include "base/names.h"
#include "column/scratch_shape.h"
#include "physics/coefficient_table.h"
#include "scheme_list.h"

/* A species that falls: its rate of sedimentation, and the fields that count what lands. */
typedef struct falling_species {
    field_id species, rate, total, of_step;
} falling_species;

typedef struct falling_layer {
    double qr, qs, qi, density, kelvin, depth;
} falling_layer;

typedef struct scheme_descriptor {
    const char *name, *other_name; /* the second may be NULL */
    const char *family, *title;
    int mp_physics;
    field_set fields;              /* its species, other inputs and results, processes among them */
    field_id kept_in[FIELD_COUNT]; /* for a species that it lacks: the field that holds it, or 0 */
    bool needs_ordered_levels;     /* the references of the others have levels in no order */
    const falling_species *falls;  /* the first is rain, whose totals include the others' */
    int fall_count;
    const char *leak; /* where it does not conserve water, or NULL */
    const parameter_set *parameters;

    const char *steps; /* schemes that differ only in their coefficients share them */
    scratch_shape scratch;
    int gpu_registers[2]; /* by precision */
    bool has_long_kernel; /* which outgrows a GPU's cache of instructions */
    /* For a fall that has a cap on its passes. The table is one for double precision. */
    double (*passes_needed)(const coefficient_table *table, const falling_layer *layer);
} scheme_descriptor;

extern const scheme_descriptor *const wsm5_schemes[SCHEME_COUNT];

static inline field_set fields_of_scheme(wsm5_scheme scheme, int roles)
{
    return wsm5_fields_among(wsm5_schemes[scheme]->fields, roles);
}

static inline bool scheme_has_any(wsm5_scheme scheme, int roles)
{
    return wsm5_first_of(fields_of_scheme(scheme, roles)) != FIELD_COUNT;
}

/* A host may leave out the frozen totals, the diagnostics and the rates. */
bool wsm5_is_required(wsm5_scheme scheme, field_id field);

static inline field_id home_in(wsm5_scheme scheme, field_id species)
{
    const field_id home = species < FIELD_COUNT ? wsm5_schemes[scheme]->kept_in[species] : 0;
    return home ? home : species;
}

static inline process_info process_in(wsm5_scheme scheme, field_id rate)
{
    const process_info usual = wsm5_processes[rate];
    return (process_info){home_in(scheme, usual.from), home_in(scheme, usual.to), usual.source};
}

static inline bool is_fall(field_id field)
{
    return wsm5_processes[field].from == FIELD_COUNT && wsm5_processes[field].to != FIELD_COUNT;
}

/* The first scheme that takes most of these species and then of the other fields, and that has
 * fewest besides. */
wsm5_scheme wsm5_scheme_for(field_set held);

/* As "a or b": the first scheme that has this field, and the others of its family. */
choice_list wsm5_schemes_with(field_id field);
choice_list wsm5_family_of(wsm5_scheme scheme);

static inline bool needs_instruments(const coefficient_table *table, const wsm5_state *state)
{
    return table->needs_instruments || wsm5_holds_any(state, ROLE_RATE);
}

/* Fails where this build has no such kernel. */
wsm5_status wsm5_require_kernel(wsm5_scheme scheme, bool instrumented, wsm5_error *error);

/* Schemes that share their kernels also share their block sizes. */
wsm5_scheme wsm5_first_with_kernels_of(wsm5_scheme scheme);

/* A scheme's name for its other name; any other text as it is. */
const char *wsm5_usual_name(const char *name);

/* For lists of choices: NULL past the last. */
const char *wsm5_scheme_choice(int scheme);
