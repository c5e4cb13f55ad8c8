/* The names of schemes and back ends, the version, and WRF's constants. */
#include <stdio.h>
#include <string.h>

#include "base/error.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

static const char *const scheme_names[] = {"wrf4", "2008"};
static const char *const backend_names[] = {"cpu", "scalar", "avx2", "avx512", "neon", "cuda"};

static wsm5_status find_name(const char *kind, const char *const *names, int count,
                             const char *name, int *found, wsm5_error *error)
{
    char choices[128] = "";
    for (int n = 0; n < count; n++) {
        if (name && strcmp(name, names[n]) == 0) {
            *found = n;
            return WSM5_OK;
        }
        const size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, "%s%s", n ? ", " : "", names[n]);
    }
    return wsm5_fail(error, WSM5_BAD_ARGUMENT, "unknown %s '%s'; the choices are %s", kind,
                     name ? name : "", choices);
}

const char *wsm5_scheme_name(wsm5_scheme scheme)
{
    return (unsigned)scheme < COUNT(scheme_names) ? scheme_names[scheme] : "unknown";
}

const char *wsm5_backend_name(wsm5_backend backend)
{
    return (unsigned)backend < COUNT(backend_names) ? backend_names[backend] : "unknown";
}

wsm5_status wsm5_scheme_from_name(const char *name, wsm5_scheme *scheme, wsm5_error *error)
{
    int found = 0;
    WSM5_TRY(find_name("scheme", scheme_names, COUNT(scheme_names), name, &found, error));
    *scheme = (wsm5_scheme)found;
    return WSM5_OK;
}

wsm5_status wsm5_backend_from_name(const char *name, wsm5_backend *backend, wsm5_error *error)
{
    int found = 0;
    WSM5_TRY(find_name("back end", backend_names, COUNT(backend_names), name, &found, error));
    *backend = (wsm5_backend)found;
    return WSM5_OK;
}

const char *wsm5_version(void)
{
    return WSM5_VERSION;
}

const wsm5_constants *wsm5_wrf_constants(void)
{
    static const wsm5_constants wrf = {
        .g = 9.81,
        .rd = 287.0,
        .rv = 461.6,
        .t0c = 273.15,
        .den0 = 1.28,
        .cpd = 1004.5,
        .cpv = 1846.4,
        .ep1 = 461.6 / 287.0 - 1.0,
        .ep2 = 287.0 / 461.6,
        .qmin = 1e-15,
        .xls = 2.85e6,
        .xlv0 = 2.5e6,
        .xlf0 = 3.5e5,
        .cliq = 4190.0,
        .cice = 2106.0,
        .psat = 610.78,
        .denr = 1000.0,
        .dens = 100.0,
    };
    return &wrf;
}
