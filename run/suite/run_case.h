/* One case through both drivers: the CPU against the reference, and the GPU against the CPU. */
#pragma once

#include "compare/file_comparison.h"
#include "run/gpu_kind.h"
#include "run/suite/places.h"
#include "run/suite/suite_list.h"

enum { GPU_DEVICE, GPU_BLOCK, GPU_KIND, DRIVER_OPTIONS };

typedef struct suite_driver {
    file_path program;
    struct {
        const char *name, *value; /* to pass on, unless the value is NULL */
    } options[DRIVER_OPTIONS];
    scratch_file output, netcdf, diagnostics;
} suite_driver;

typedef struct device_used {
    wsm5_backend kind;
    phrase name; /* empty until the GPU driver has run to its end */
    bool is_cpu;
} device_used;

typedef enum port_offer { OFFER_UNKNOWN, PORT_LACKS, PORT_OFFERS } port_offer;

typedef struct drivers {
    suite_driver cpu, gpu;
    const char *peer; /* a port that takes the place of the CPU's physics, or NULL */
    port_offer offers[SCHEME_COUNT][2][2]; /* by precision, and whether with diagnostics */
    wsm5_error no_gpu;                     /* why there is no GPU run; empty while there is */
    wsm5_error refusal; /* of a GPU that nobody asked for, in one precision or both; or empty */
    bool require_gpu;
    bool gpu_has_run;
    int gpu_kind; /* as the user named it, or ANY_GPU */
    device_used used;
} drivers;

/* From best to worst. */
typedef enum gpu_outcome { GPU_NOT_RUN, GPU_IDENTICAL, GPU_DIFFERENT, GPU_FAILED } gpu_outcome;

typedef struct case_outcome {
    int exit_code;
    bool skipped;           /* the port lacks what the case needs */
    wsm5_error explanation; /* of a port's failure, or empty */
    bool is_explained;      /* so that the comparison has nothing to add */
    wsm5_error trouble;     /* what kept a comparison from being made, or empty */
    double cpu_seconds, gpu_seconds, gpu_with_transfer_seconds; /* NaN where not measured */
    gpu_outcome gpu;
    /* One that was not made has no fields. */
    wsm5_comparison cpu_against_reference, gpu_against_cpu;
} case_outcome;

/* The two comparisons with their files, for the report. The outcome points into them until the
 * caller takes them over. */
typedef struct case_evidence {
    file_comparison cpu_against_reference, gpu_against_cpu;
} case_evidence;

drivers drivers_without_options(void);
/* Fails if the user named a kind of GPU, and no driver would run on it. */
wsm5_status find_drivers(const file_path *programs, drivers *found, wsm5_error *error);

/* Sets `no_gpu` when it turns out that the machine has none. */
void run_case(drivers *run, const suite_list *list, const suite_case *item, case_outcome *outcome,
              case_evidence *evidence);

static inline bool was_made(const wsm5_comparison *comparison)
{
    return comparison->field_count > 0;
}
