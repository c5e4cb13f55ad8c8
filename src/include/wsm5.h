/* WRF's single-moment cloud microphysics for CPUs and GPUs. Every back end gives the same bits.
 *
 * The library keeps its state in contexts, never prints and never exits. A context serves one
 * thread at a time; threads that step at once each need their own. Structs that start with `size`
 * may grow at the end: start from their _INIT macro, and zero means the default in every other
 * member. */
#ifndef WSM5_H
#define WSM5_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define WSM5_API __attribute__((visibility("default")))
#else
#define WSM5_API
#endif

#define WSM5_VERSION "1.1.0"
#define WSM5_MIN_LEVELS 3
#define WSM5_MAX_LEVELS 512
#define WSM5_MAX_DT 86400.0
#define WSM5_MAX_PASSES 10000 /* of the fall in scheme 2008 */

typedef enum wsm5_status {
    WSM5_OK = 0,
    WSM5_BAD_ARGUMENT = 1, /* a size, pointer or setting that cannot be used */
    WSM5_BAD_VALUE = 2,    /* wsm5_check found a value that is not physical */
    WSM5_BAD_FILE = 3,     /* a file that cannot be read, understood or written */
    WSM5_UNAVAILABLE = 4,  /* this machine or build lacks what was asked for */
    WSM5_OUT_OF_MEMORY = 5,
    WSM5_DEVICE_ERROR = 6
} wsm5_status;

/* A function that fails names the cause here. The argument may be NULL. */
typedef struct wsm5_error {
    char message[1024];
} wsm5_error;

typedef enum wsm5_scheme {
    WSM5_SCHEME_WRF4 = 0,      /* WSM5 as WRF 4.3 to 4.7 run it */
    WSM5_SCHEME_2008 = 1,      /* WSM5 as the 2008 GPU benchmark's Fortran runs it */
    WSM5_SCHEME_WSM6 = 2,      /* with graupel, as WRF 4.3 to 4.7 and MPAS run it */
    WSM5_SCHEME_WSM6_HAIL = 3, /* the same with WRF's hail_opt = 1 */
    WSM5_SCHEME_WSM3 = 4,      /* where qc is also ice and qr also snow, by the temperature */
    WSM5_SCHEME_WSM7 = 5       /* with hail beside graupel */
} wsm5_scheme;

typedef enum wsm5_backend {
    WSM5_BACKEND_CPU = 0, /* the widest instruction set that this processor has */
    WSM5_BACKEND_SCALAR = 1,
    WSM5_BACKEND_AVX2 = 2,
    WSM5_BACKEND_AVX512 = 3,
    WSM5_BACKEND_NEON = 4,
    WSM5_BACKEND_CUDA = 5,
    WSM5_BACKEND_OPENCL = 6
} wsm5_backend;

typedef enum wsm5_precision { WSM5_SINGLE = 0, WSM5_DOUBLE = 1 } wsm5_precision;

typedef enum wsm5_memory { WSM5_HOST = 0, WSM5_DEVICE = 1 } wsm5_memory;

typedef struct wsm5_config {
    size_t size;
    wsm5_scheme scheme;
    wsm5_backend backend;
    int threads;       /* CPU threads; 0 is OpenMP's default, 1 starts none */
    int device;        /* as wsm5_describe_device counts them */
    int block_columns; /* GPU block: its columns, and the threads that share each column. */
    int block_threads; /* With both 0 they are looked up; see docs/tuning.md. */
} wsm5_config;

#define WSM5_CONFIG_INIT                                                                           \
    {                                                                                              \
        sizeof(wsm5_config), WSM5_SCHEME_WRF4, WSM5_BACKEND_CPU, 0, 0, 0, 0                        \
    }

/* The host model's constants, under WRF's names, in SI units. */
typedef struct wsm5_constants {
    double g, rd, rv, t0c, den0, cpd, cpv, ep1, ep2, qmin, xls, xlv0, xlf0, cliq, cice, psat, denr;
    double dens; /* density of snow */
} wsm5_constants;

/* A tile of columns. Cell (i, k, j) of a 3-D array is element i + k * stride_k + j * stride_j, with
 * k = 0 the lowest level; column (i, j) of a 2-D array is element i + j * surface_stride_j. The
 * pointers address the tile's first cell, and nothing outside the tile is read or written. With all
 * three strides 0 the arrays are dense: i fastest, then k, then j. A tile may be empty. */
typedef struct wsm5_state {
    size_t size;
    wsm5_precision precision; /* float or double, for every array */
    wsm5_memory memory;
    int64_t ni, nk, nj;
    int64_t stride_k, stride_j, surface_stride_j;

    void *th;                    /* potential temperature (K), updated */
    void *q, *qc, *qr, *qi, *qs; /* vapour, cloud, rain, and but for WSM3 ice and snow (kg/kg) */
    const void *den;             /* air density (kg/m3) */
    const void *pii;             /* Exner function */
    const void *p;               /* pressure (Pa) */
    const void *delz;            /* layer depth (m) */

    void *rain, *rainncv; /* 2-D: all precipitation (mm), as a running total and for this call */
    void *sr;             /* 2-D: the frozen share of rainncv */
    void *snow, *snowncv; /* 2-D: the same for snow and ice; either may be NULL */

    /* 3-D diagnostics of the state after the step, but not in scheme 2008. Each may be NULL, and
     * WSM3 has only the radii. */
    void *refl_10cm;                   /* radar reflectivity (dBZ) */
    void *re_cloud, *re_ice, *re_snow; /* effective radii (m) */

    void *stream; /* with WSM5_DEVICE, the cudaStream_t to work on; NULL with OpenCL */
    void *buffer; /* set by wsm5_device_allocate where the arrays are offsets into one */

    /* In WSM6 and WSM7. `rain` includes graupel, and `snow` does not. */
    void *qg;                   /* graupel (kg/kg), updated */
    void *graupel, *graupelncv; /* 2-D, as snow and snowncv; either may be NULL */

    /* 3-D rates of this call (kg/kg/s) and its latent heating (K/s), which docs/rates.md lists.
     * Each may be NULL. Scheme 2008 has none, and WSM3 only some. */
    void *psmlt, *pimlt, *pihmf, *pihtf, *praut, *pracw, *prevp, *psacw, *psaut, *psaci, *pidep;
    void *psdep, *pigen, *pcond, *rain_fall, *snow_fall, *ice_fall, *heating;
    /* In WSM5 only. */
    void *psfrz, *psacw_r;
    /* In WSM6 and WSM7. */
    void *pgmlt, *pgfrz, *pgacw, *paacw_r, *pgaci, *praci_s, *praci_g, *piacr_s, *piacr_g;
    void *psacr_s, *psacr_g, *pgacr, *pracs, *pgaut, *pgdep, *pseml, *pgeml, *psevp, *pgevp;
    void *graupel_fall;

    /* In WSM7 only: as those of graupel, and the rates. */
    void *qh, *hail, *hailncv;
    void *phmlt, *phacw, *phacw_r, *phacr, *pgacr_h, *phaci, *phacs, *phacg, *pracg, *phaut;
    void *phdep, *pheml, *phevp, *hail_fall;

    /* In WSM3 only. */
    const void *w; /* vertical wind at the lower face of each layer (m/s) */
    void *pfrz, *pmlt;
} wsm5_state;

/* clang-format off */
#define WSM5_EIGHT_NULLS NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL
#define WSM5_STATE_INIT {sizeof(wsm5_state), WSM5_SINGLE, WSM5_HOST, 0, 0, 0, 0, 0, 0, \
    WSM5_EIGHT_NULLS, WSM5_EIGHT_NULLS, WSM5_EIGHT_NULLS, WSM5_EIGHT_NULLS, \
    WSM5_EIGHT_NULLS, WSM5_EIGHT_NULLS, WSM5_EIGHT_NULLS, WSM5_EIGHT_NULLS, \
    WSM5_EIGHT_NULLS, WSM5_EIGHT_NULLS, NULL, NULL, NULL, NULL}
/* clang-format on */

/* What a context runs on. */
typedef struct wsm5_info {
    size_t size;
    wsm5_backend backend; /* never WSM5_BACKEND_CPU */
    int threads;
    int architecture;                 /* CUDA only: compute capability, 90 for 9.0 */
    int block_columns, block_threads; /* on a GPU, like all that follows */
    char device_name[256];
    char block_source[256]; /* where the block size came from, in words */
} wsm5_info;

#define WSM5_INFO_INIT                                                                             \
    {                                                                                              \
        sizeof(wsm5_info), WSM5_BACKEND_CPU, 0, 0, 0, 0, "", ""                                    \
    }

typedef struct wsm5_context wsm5_context;

/* A new context has WRF's constants. A NULL config means the defaults. */
WSM5_API wsm5_status wsm5_create(const wsm5_config *config, wsm5_context **context,
                                 wsm5_error *error);
WSM5_API void wsm5_destroy(wsm5_context *context);

WSM5_API const wsm5_constants *wsm5_wrf_constants(void);
/* Costs next to nothing when the values have not changed. */
WSM5_API wsm5_status wsm5_set_constants(wsm5_context *context, const wsm5_constants *constants,
                                        wsm5_error *error);

/* Levers, by the names of docs/rates.md. The first multiplies a process, such as "prevp", before
 * its bounds. The second replaces one of the scheme's constants, such as "n0r". They hold until
 * cleared. */
WSM5_API wsm5_status wsm5_scale_process(wsm5_context *context, const char *name, double factor,
                                        wsm5_error *error);
WSM5_API wsm5_status wsm5_set_parameter(wsm5_context *context, const char *name, double value,
                                        wsm5_error *error);
WSM5_API void wsm5_clear_levers(wsm5_context *context);

/* Advances the state by dt seconds, in place. Device arrays are stepped asynchronously on the
 * state's stream; host arrays are complete on return. The values are not checked. */
WSM5_API wsm5_status wsm5_step(wsm5_context *context, const wsm5_state *state, double dt,
                               wsm5_error *error);

/* Checks the values of a state in host memory. The message names the first bad field and its cell,
 * counted from 1, and the likely mistake. */
WSM5_API wsm5_status wsm5_check(wsm5_context *context, const wsm5_state *state, double dt,
                                wsm5_error *error);

/* Tells how states of this precision and level count are stepped. A GPU's block is that of the
 * latest such step, and before the first, that of a large grid. */
WSM5_API wsm5_status wsm5_describe(wsm5_context *context, wsm5_precision precision, int64_t nk,
                                   wsm5_info *info, wsm5_error *error);

/* As wsm5_step, but waits for the result. The seconds are those of the GPU's clock for the kernels
 * for device arrays, and of the wall clock for host arrays. */
WSM5_API wsm5_status wsm5_step_timed(wsm5_context *context, const wsm5_state *state, double dt,
                                     double *seconds, wsm5_error *error);

/* For hosts without GPU code of their own, on a GPU's context. The first allocates a dense device
 * state with the extents, precision and non-NULL arrays of `like`, and leaves it unset. */
WSM5_API wsm5_status wsm5_device_allocate(wsm5_context *context, const wsm5_state *like,
                                          wsm5_state *on_device, wsm5_error *error);
WSM5_API void wsm5_device_free(wsm5_context *context, wsm5_state *on_device);
/* Copies what a step reads from `from`, which is on the host or the device, and waits. */
WSM5_API wsm5_status wsm5_upload(wsm5_context *context, const wsm5_state *from,
                                 const wsm5_state *on_device, wsm5_error *error);
/* Copies what a step writes to the host, for the arrays that both states have, and waits. */
WSM5_API wsm5_status wsm5_download(wsm5_context *context, const wsm5_state *on_device,
                                   const wsm5_state *on_host, wsm5_error *error);
/* Page-locks one of the host's own arrays, halos and all, so that a GPU steps it up to twice as
 * fast. That costs about as much as a step, so do it once. Pin all arrays of a state, each whole
 * and only once, and unpin each before it is freed. On the CPU and with OpenCL both do nothing. */
WSM5_API wsm5_status wsm5_pin(wsm5_context *context, void *array, size_t bytes, wsm5_error *error);
WSM5_API wsm5_status wsm5_unpin(wsm5_context *context, void *array, wsm5_error *error);
/* Of CUDA's GPUs. The count is 0, with WSM5_UNAVAILABLE and the reason, where none can be used. */
WSM5_API wsm5_status wsm5_device_count(int *count, wsm5_error *error);
/* Names a device of CUDA or OpenCL without opening it, or gives WSM5_UNAVAILABLE past the last.
 * OpenCL's GPUs come first, and then its CPUs, whose names end in "(a CPU, not a GPU)". */
WSM5_API wsm5_status wsm5_describe_device(wsm5_backend backend, int device, wsm5_info *info,
                                          wsm5_error *error);

WSM5_API const char *wsm5_version(void);
WSM5_API const char *wsm5_status_message(wsm5_status status);

/* Names are "wrf4" (or "wsm5"), "2008", "wsm6", "wsm6-hail", "wsm3", "wsm7" and "cpu", "scalar",
 * "avx2", "avx512", "neon", "cuda", "opencl". */
WSM5_API const char *wsm5_scheme_name(wsm5_scheme scheme);
WSM5_API const char *wsm5_backend_name(wsm5_backend backend);
WSM5_API wsm5_status wsm5_scheme_from_name(const char *name, wsm5_scheme *scheme,
                                           wsm5_error *error);
WSM5_API wsm5_status wsm5_backend_from_name(const char *name, wsm5_backend *backend,
                                            wsm5_error *error);

#ifdef __cplusplus
}
#endif

#endif
