/* A step, or its adjoint, as a handler of XLA's foreign function interface. python/wsm5/jax.py
 * makes the calls. */
#include <math.h>
#include <pthread.h>
#include <stddef.h>
#include <stdlib.h>
#include <xla/ffi/api/c_api.h>

#include "api/step.h"
#include "base/error.h"
#include "wsm5_derivatives.h"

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
    int64_t is_adjoint, is_wanted[]; /* the gradient by each number */
} call_settings;

typedef struct xla_call {
    const call_settings *settings;
    const XLA_FFI_ByteSpan *levers;  /* names between spaces */
    const XLA_FFI_Array *numbers;    /* dt and the levers' values, with NaN where they are traced */
    const XLA_FFI_Buffer *traced;    /* a row for each member of a vmap, or NULL */
    const XLA_FFI_Buffer *by_number; /* likewise, for the adjoint */
    wsm5_state states[2];            /* the second is the gradient */
} xla_call;

/* In place of a member's offset from the first state. */
enum { TRACED_NUMBERS = -1, BY_NUMBER = -2 };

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
    xla_call call = {attributes[SETTINGS]->data, frame->attrs.attrs[LEVERS], attributes[NUMBERS],
                     .states = {WSM5_STATE_INIT, WSM5_STATE_INIT}};
    /* An updated field is an operand and a result in one buffer, which XLA copies if it must. */
    const int64_t *offsets = attributes[MEMBERS]->data;
    const XLA_FFI_Buffer *th = operands[0];
    for (int64_t n = 0; n < frame->args.size + frame->rets.size; n++) {
        const XLA_FFI_Buffer *array =
            n < frame->args.size ? operands[n] : frame->rets.rets[n - frame->args.size];
        if (offsets[n] < 0)
            *(offsets[n] == TRACED_NUMBERS ? &call.traced : &call.by_number) = array;
        else
            memcpy((char *)call.states + offsets[n], &array->data, sizeof array->data);
        th = offsets[n] == offsetof(wsm5_state, th) ? array : th;
    }
    const int64_t level_axis = th->rank - 1 - call.settings->axes_after_levels;
    for (wsm5_state *state = call.states; state < call.states + 2; state++) {
        state->precision = precision_of(th);
        state->nj = cells_along(th, 0, level_axis);
        state->nk = th->dims[level_axis];
        state->ni = cells_along(th, level_axis + 1, th->rank);
    }
    return call;
}

/* Some rows, with one member's traced numbers and the gradients by all its numbers. */
static wsm5_status step_rows(wsm5_context *context, const xla_call *call, int64_t first,
                             int64_t rows, const void *traced, void *by_number, wsm5_error *error)
{
    const double *numbers = call->numbers->data;
    const int count = (int)call->numbers->size;
    const char *name = call->levers->ptr, *end = name + call->levers->len;
    if (count > LEVER_COUNT + 1)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "there are more levers than a scheme has");
    char words[LEVER_COUNT + 1][32];
    wsm5_lever wanted[LEVER_COUNT + 1], *next = wanted;
    lever_set levers = {0};
    double dt = 0;
    for (int n = 0, taken = 0; n < count; n++) {
        const double value = traced && isnan(numbers[n])
                                 ? real_at(traced, precision_of(call->traced), taken++)
                                 : numbers[n];
        if (n == 0) {
            dt = value;
            continue;
        }
        size_t length = 0;
        while (name < end && *name++ != ' ' && length + 1 < sizeof *words)
            words[n][length++] = name[-1];
        words[n][length] = '\0';
        WSM5_TRY(wsm5_put_lever((wsm5_scheme)call->settings->scheme,
                                n <= call->settings->factor_count ? LEVER_SCALE : LEVER_SET,
                                words[n], value, &levers, error));
        if (call->settings->is_wanted[n])
            *next++ = (wsm5_lever){words[n], 0};
    }
    wsm5_use_levers(context, &levers);
    const wsm5_state part = wsm5_tile_of(call->states, 0, call->states->ni, first, rows);
    if (!call->settings->is_adjoint)
        return wsm5_step(context, &part, dt, error);

    *next = (wsm5_lever){0};
    const wsm5_state gradient = wsm5_tile_of(&call->states[1], 0, part.ni, first, rows);
    WSM5_TRY(wsm5_adjoint(context, &part, &gradient, wanted, dt, error));
    next = wanted;
    for (int n = 0; by_number && n < count; n++)
        set_real_at(by_number, precision_of(call->by_number), n,
                    call->settings->is_wanted[n] ? next++->slope : 0);
    return WSM5_OK;
}

static size_t bytes_in_row(const XLA_FFI_Buffer *buffer)
{
    return buffer ? (size_t)buffer->dims[buffer->rank - 1] * real_size(precision_of(buffer)) : 0;
}

/* Neighbouring members with the same numbers are stepped together, but each has its own gradients.
 */
static wsm5_status step_members(wsm5_context *context, const xla_call *call, wsm5_error *error)
{
    const int64_t members = cells_along(call->traced, 0, call->traced->rank - 1);
    const int64_t rows = call->states->nj / members;
    const size_t bytes = bytes_in_row(call->traced), sum_bytes = bytes_in_row(call->by_number);
    char *values = malloc(members * (bytes + sum_bytes));
    WSM5_NEEDS(values);
    char *sums = values + members * bytes;
    void *stream = call->states->stream;
    wsm5_status status =
        wsm5_move(context, stream, values, call->traced->data, members * bytes, false, error);
    for (int64_t first = 0, end = 1; status == WSM5_OK && first < members; first = end++) {
        while (!sum_bytes && end < members &&
               memcmp(values + end * bytes, values + first * bytes, bytes) == 0)
            end++;
        status = step_rows(context, call, first * rows, (end - first) * rows,
                           values + first * bytes, sums + first * sum_bytes, error);
    }
    if (status == WSM5_OK && sum_bytes)
        status = wsm5_move(context, stream, call->by_number->data, sums, members * sum_bytes, true,
                           error);
    free(values);
    return status;
}

static wsm5_status step(const XLA_FFI_CallFrame *frame, int gpu, void *stream, wsm5_error *error)
{
    if (frame->attrs.size != ATTRIBUTES)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "another version of wsm5 has made this call");
    xla_call call = call_in(frame);
    if (call.states->nj == 0 || (call.states->ni == 0 && !call.by_number))
        return WSM5_OK;
    const call_settings *its = call.settings;
    wsm5_config config = {sizeof config, (wsm5_scheme)its->scheme, .threads = (int)its->threads,
                          .block_columns = (int)its->block_columns,
                          .block_threads = (int)its->block_threads};
    if (gpu >= 0) {
        config.backend = WSM5_BACKEND_CUDA, config.device = gpu;
        call.states[0].memory = call.states[1].memory = WSM5_DEVICE, call.states->stream = stream;
    }
    idle_context *borrowed = NULL;
    WSM5_TRY(borrow(&config, &borrowed, error));
    wsm5_context *context = borrowed->context;
    const XLA_FFI_Array *constants = frame->attrs.attrs[CONSTANTS];
    wsm5_status status = wsm5_set_constants(context, constants->data, error);
    if (status == WSM5_OK && its->is_adjoint) /* the floor follows the constants */
        status =
            wsm5_set_floor(context, ((const double *)constants->data)[constants->size - 1], error);
    if (status == WSM5_OK)
        status = call.traced ? step_members(context, &call, error)
                             : step_rows(context, &call, 0, call.states->nj, NULL, NULL, error);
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

/* A CUDA graph cannot hold the wait for traced numbers, or for an adjoint. */
WSM5_API XLA_FFI_Error *wsm5_xla_on_gpu_waiting(XLA_FFI_CallFrame *frame)
{
    return handle(frame, true, 0);
}
