#include "opencl/flushing_ptx.h"

#include <stdlib.h>
#include <string.h>

char *wsm5_flushing_ptx(const char *ptx)
{
    static const char keeps[] = ".rn.f32", flushes[] = ".rn.ftz.f32";
    char *changed = malloc(2 * strlen(ptx) + 1), *end = changed;
    if (!changed)
        return NULL;
    for (const char *found; (found = strstr(ptx, keeps)); ptx = found + strlen(keeps))
        end = stpcpy(stpncpy(end, ptx, (size_t)(found - ptx)), flushes);
    stpcpy(end, ptx);
    return changed;
}

/* The caller frees the text, also after a failure. */
static cl_int read_ptx(cl_program program, char **ptx)
{
    size_t size = 0;
    const cl_int result =
        wsm5_cl.GetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    if (result != CL_SUCCESS)
        return result;
    *ptx = calloc(size + 1, 1);
    return *ptx ? wsm5_cl.GetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof *ptx, ptx, NULL)
                : CL_OUT_OF_HOST_MEMORY;
}

cl_int wsm5_cl_make_flushing(cl_context context, cl_device_id device, cl_program *program)
{
    char *ptx = NULL;
    cl_int result = read_ptx(*program, &ptx);
    char *changed = result == CL_SUCCESS ? wsm5_flushing_ptx(ptx) : NULL;
    free(ptx);
    if (!changed)
        return result == CL_SUCCESS ? CL_OUT_OF_HOST_MEMORY : result;

    const size_t size = strlen(changed) + 1;
    const unsigned char *binary = (const unsigned char *)changed;
    cl_program made =
        wsm5_cl.CreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, &result);
    free(changed);
    if (result == CL_SUCCESS) {
        wsm5_cl.ReleaseProgram(*program);
        *program = made;
    }
    return result;
}
