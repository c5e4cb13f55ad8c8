#include "base/error.h"
#include "derivative_list.h"
#include "derivatives/parts.h"

#define DECLARE(backend, steps, bits, kind, name) extern const derivative_kernel name;
FOR_EACH_DERIVATIVE(DECLARE)

#define AS_ROW(backend, steps, bits, kind, name)                                                   \
    {WSM5_BACKEND_##backend, #steps, bits, kind, &(name)},
static const struct built {
    wsm5_backend backend;
    const char *steps;
    int bits;
    derivative kind;
    const derivative_kernel *kernel;
} built[] = {FOR_EACH_DERIVATIVE(AS_ROW){0}};

wsm5_status wsm5_find_derivative(const wsm5_context *context, derivative kind,
                                 wsm5_precision precision, const derivative_kernel **found,
                                 wsm5_error *error)
{
    const wsm5_scheme scheme = context->config.scheme;
    const wsm5_backend backend = context->gpu ? context->config.backend : context->cpu.isa.backend;
    for (const struct built *row = built; row->kernel; row++) {
        *found = row->kernel;
        if (row->backend == backend && strcmp(row->steps, wsm5_schemes[scheme]->steps) == 0 &&
            row->bits == 8 * (int)real_size(precision) && row->kind == kind)
            return WSM5_OK;
    }
    if (!built->kernel)
        return wsm5_fail(error, WSM5_UNAVAILABLE,
                         "wsm5 was built without derivatives; they need a C++ compiler, and "
                         "-DWSM5_DERIVATIVES=ON");
    if (backend == WSM5_BACKEND_CUDA)
        return wsm5_fail(
            error, WSM5_UNAVAILABLE,
            "this build leaves that derivative out on CUDA; see WSM5_CUDA_DERIVATIVES");
    return wsm5_fail(error, WSM5_UNAVAILABLE,
                     "there are no derivatives on %s; choose the CPU or CUDA",
                     wsm5_backend_name(backend));
}
