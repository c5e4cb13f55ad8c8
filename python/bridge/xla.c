/* A step as a handler of XLA's foreign function interface. python/wsm5/jax.py makes the calls. */
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <xla/ffi/api/c_api.h>

#include "api/step.h"
#include "base/error.h"

/* XLA calls from any of its threads, and a context serves one at a time. */
typedef struct idle_context {
    struct idle_context *next;
    wsm5_config config;
    wsm5_context *context;
} idle_context;

static idle_context *idle;
static pthread_mutex_t idle_lock = PTHREAD_MUTEX_INITIALIZER;

static wsm5_status borrow(const wsm5_config *config, idle_context **found, wsm5_error *error)
{
    pthread_mutex_lock(&idle_lock);
    idle_context **link = &idle;
    while (*link && memcmp(&(*link)->config, config, sizeof *config) != 0)
        link = &(*link)->next;
    if ((*found = *link))
        *link = (*found)->next;
    pthread_mutex_unlock(&idle_lock);
    if (*found)
        return WSM5_OK;
    WSM5_NEEDS(*found = malloc(sizeof **found));
    (*found)->config = *config;
    const wsm5_status status = wsm5_create(config, &(*found)->context, error);
    if (status != WSM5_OK)
        free(*found);
    return status;
}

static void give_back(idle_context *borrowed)
{
    pthread_mutex_lock(&idle_lock);
    borrowed->next = idle;
    idle = borrowed;
    pthread_mutex_unlock(&idle_lock);
}

/* XLA sorts them by name. */
enum { CONSTANTS, LEVERS, MEMBERS, NUMBERS, SETTINGS, ATTRIBUTES };

typedef struct call_settings {
    int64_t scheme, threads, block_columns, block_threads, axes_after_levels, factor_count;
} call_settings;

typedef struct xla_call {
    const call_settings *settings;
    const XLA_FFI_ByteSpan *levers; /* names between spaces */
    const XLA_FFI_Array *numbers;   /* dt and the levers' values, with NaN where they are traced */
    const XLA_FFI_Buffer *traced;   /* a row for each member of a vmap, or NULL */
    wsm5_state state;
} xla_call;

static wsm5_precision precision_of(const XLA_FFI_Buffer *buffer)
{
    return buffer->dtype == XLA_FFI_DataType_F64 ? WSM5_DOUBLE : WSM5_SINGLE;
}

static int64_t cells_along(const XLA_FFI_Buffer *buffer, int64_t first_axis, int64_t end_axis)
{
    int64_t cells = 1;
    for (int64_t axis = first_axis; axis < end_axis; axis++)
        cells *= buffer->dims[axis];
    return cells;
}

/* XLA's arrays are dense, so the axes before the levels merge, and so do those after them. */
static xla_call call_in(const XLA_FFI_CallFrame *frame)
{
    XLA_FFI_Array *const *attributes = (XLA_FFI_Array *const *)frame->attrs.attrs;
    XLA_FFI_Buffer *const *operands = (XLA_FFI_Buffer *const *)frame->args.args;
    const int64_t inputs = (int64_t)attributes[MEMBERS]->size - frame->rets.size;
    xla_call call = {attributes[SETTINGS]->data, frame->attrs.attrs[LEVERS], attributes[NUMBERS],
                     inputs < frame->args.size ? operands[inputs] : NULL, WSM5_STATE_INIT};
    const XLA_FFI_Buffer *th = operands[0];
    const int64_t level_axis = th->rank - 1 - call.settings->axes_after_levels;
    call.state.precision = precision_of(th);
    call.state.nj = cells_along(th, 0, level_axis);
    call.state.nk = th->dims[level_axis];
    call.state.ni = cells_along(th, level_axis + 1, th->rank);
    /* An updated field is an operand and a result in one buffer, which XLA copies if it must. */
    const int64_t *offsets = attributes[MEMBERS]->data;
    for (int64_t n = 0; n < inputs + frame->rets.size; n++) {
        const XLA_FFI_Buffer *array = n < inputs ? operands[n] : frame->rets.rets[n - inputs];
        memcpy((char *)&call.state + offsets[n], &array->data, sizeof array->data);
    }
    return call;
}

static wsm5_status step_part(wsm5_context *context, const xla_call *call, const wsm5_state *part,
                             const void *traced, wsm5_error *error)
{
    const double *numbers = call->numbers->data;
    const char *name = call->levers->ptr, *end = name + call->levers->len;
    lever_set levers = {0};
    double dt = 0;
    for (int64_t n = 0, taken = 0; n < (int64_t)call->numbers->size; n++) {
        const double value = traced && isnan(numbers[n])
                                 ? real_at(traced, precision_of(call->traced), taken++)
                                 : numbers[n];
        if (n == 0) {
            dt = value;
            continue;
        }
        char word[64] = "";
        for (size_t length = 0; name < end && *name++ != ' ' && length + 1 < sizeof word;)
            word[length++] = name[-1];
        WSM5_TRY(wsm5_put_lever((wsm5_scheme)call->settings->scheme,
                                n <= call->settings->factor_count ? LEVER_SCALE : LEVER_SET, word,
                                value, &levers, error));
    }
    wsm5_use_levers(context, &levers);
    return wsm5_step(context, part, dt, error);
}

/* Neighbouring members with the same numbers are stepped together. */
static wsm5_status step_members(wsm5_context *context, const xla_call *call, wsm5_error *error)
{
    const XLA_FFI_Buffer *traced = call->traced;
    const int64_t members = cells_along(traced, 0, traced->rank - 1);
    const int64_t rows = call->state.nj / members;
    const size_t bytes = (size_t)traced->dims[traced->rank - 1] * real_size(precision_of(traced));
    char *values = malloc(members * bytes);
    WSM5_NEEDS(values);
    wsm5_status status =
        wsm5_fetch(context, call->state.stream, values, traced->data, members * bytes, error);
    for (int64_t first = 0, end = 1; status == WSM5_OK && first < members; first = end++) {
        while (end < members && memcmp(values + end * bytes, values + first * bytes, bytes) == 0)
            end++;
        const wsm5_state part =
            wsm5_tile_of(&call->state, 0, call->state.ni, first * rows, (end - first) * rows);
        status = step_part(context, call, &part, values + first * bytes, error);
    }
    free(values);
    return status;
}

static wsm5_status step(const XLA_FFI_CallFrame *frame, int gpu, void *stream, wsm5_error *error)
{
    if (frame->attrs.size != ATTRIBUTES)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "another version of wsm5 has made this call");
    xla_call call = call_in(frame);
    if (has_no_columns(&call.state))
        return WSM5_OK;
    const call_settings *its = call.settings;
    wsm5_config config = {sizeof config, (wsm5_scheme)its->scheme, .threads = (int)its->threads,
                          .block_columns = (int)its->block_columns,
                          .block_threads = (int)its->block_threads};
    if (gpu >= 0) {
        config.backend = WSM5_BACKEND_CUDA, config.device = gpu;
        call.state.memory = WSM5_DEVICE, call.state.stream = stream;
    }
    idle_context *borrowed = NULL;
    WSM5_TRY(borrow(&config, &borrowed, error));
    wsm5_context *context = borrowed->context;
    const XLA_FFI_Array *constants = frame->attrs.attrs[CONSTANTS];
    wsm5_status status = wsm5_set_constants(context, constants->data, error);
    if (status == WSM5_OK)
        status = call.traced ? step_members(context, &call, error)
                             : step_part(context, &call, &call.state, NULL, error);
    give_back(borrowed);
    return status;
}

static XLA_FFI_Error *handle(XLA_FFI_CallFrame *frame, bool on_gpu, XLA_FFI_Handler_Traits traits)
{
    /* On registration XLA asks nothing but this. Its type is not spelt, as releases rename it. */
    if (frame->extension_start && frame->extension_start->type == XLA_FFI_Extension_Metadata) {
        XLA_FFI_Metadata *answer = ((XLA_FFI_Metadata_Extension *)frame->extension_start)->metadata;
        /* Not the header's version: a JAX older than that would not start at all. */
        answer->api_version = (XLA_FFI_Api_Version){XLA_FFI_Api_Version_STRUCT_SIZE, NULL, 0, 1};
        answer->traits = traits;
        return NULL;
    }
    XLA_FFI_Stream_Get_Args stream = {XLA_FFI_Stream_Get_Args_STRUCT_SIZE, .ctx = frame->ctx};
    XLA_FFI_DeviceOrdinal_Get_Args gpu = {XLA_FFI_DeviceOrdinal_Get_Args_STRUCT_SIZE,
                                          .ctx = frame->ctx, .device_ordinal = -1};
    XLA_FFI_Error *failure = on_gpu ? frame->api->XLA_FFI_Stream_Get(&stream) : NULL;
    if (on_gpu && !failure)
        failure = frame->api->XLA_FFI_DeviceOrdinal_Get(&gpu);
    wsm5_error error;
    if (failure || step(frame, gpu.device_ordinal, stream.stream, &error) == WSM5_OK)
        return failure;
    XLA_FFI_Error_Create_Args cause = {XLA_FFI_Error_Create_Args_STRUCT_SIZE, NULL, error.message,
                                       XLA_FFI_Error_Code_INVALID_ARGUMENT};
    return frame->api->XLA_FFI_Error_Create(&cause);
}

WSM5_API XLA_FFI_Error *wsm5_xla_on_cpu(XLA_FFI_CallFrame *frame)
{
    return handle(frame, false, 0);
}

WSM5_API XLA_FFI_Error *wsm5_xla_on_gpu(XLA_FFI_CallFrame *frame)
{
    return handle(frame, true, XLA_FFI_HANDLER_TRAITS_COMMAND_BUFFER_COMPATIBLE);
}

/* A CUDA graph cannot hold the wait for traced numbers. */
WSM5_API XLA_FFI_Error *wsm5_xla_on_gpu_waiting(XLA_FFI_CallFrame *frame)
{
    return handle(frame, true, 0);
}
