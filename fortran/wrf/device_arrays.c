/* Arrays that the host keeps on a GPU, and passes by their addresses there. */
#include <stdio.h>

#include "api/backends.h"
#include "api/step.h"
#include "fortran/wrf/parts.h"

/* Managed memory serves both sides, so there the stream decides. */
static int place_of(const gpu_driver *cuda, const void *array, bool has_stream)
{
    int gpu = 0;
    const memory_kind kind = cuda->find(array, &gpu);
    return kind == MEMORY_DEVICE || (kind == MEMORY_UNKNOWN && has_stream) ? gpu
                                                                           : ON_CHOSEN_BACKEND;
}

static choice_list in_words(int place)
{
    choice_list words = {"the host"};
    if (place >= 0)
        snprintf(words.text, sizeof words, "GPU %d", place);
    return words;
}

wsm5_status find_place(wsm5_state *tile, const intptr_t *stream, int *place, wsm5_error *error)
{
    const gpu_driver *cuda = NULL;
    const wsm5_status status = wsm5_driver_of(WSM5_BACKEND_CUDA, &cuda, stream ? error : NULL);
    int gpu = NO_GPU_STARTED;
    if (cuda)
        cuda->find(tile->th, &gpu);
    *place = ON_CHOSEN_BACKEND;
    if (!cuda || (gpu == NO_GPU_STARTED && !stream))
        return stream ? status : WSM5_OK;
    *place = place_of(cuda, tile->th, stream);
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const void *array = wsm5_field(tile, field);
        const int its = array ? place_of(cuda, array, stream) : *place;
        if (its != *place)
            return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                             "th is on %s, but %s is on %s; name all arrays in use_device",
                             in_words(*place).text, wsm5_fields[field].name, in_words(its).text);
    }
    if (*place < 0 && stream)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         "the call has a stream, but the arrays are on the host; make it inside "
                         "host_data use_device");
    tile->memory = *place < 0 ? WSM5_HOST : WSM5_DEVICE;
    tile->stream = stream ? (void *)*stream : NULL;
    return WSM5_OK;
}

wsm5_status copy_to_host(wsm5_context *gpu, const dataset *call, dataset *copy, wsm5_error *error)
{
    const wsm5_state *tile = &call->state;
    *copy = dataset_without_arrays(DATASET_INPUT, tile->precision, tile->ni, tile->nk, tile->nj);
    copy->bounds = call->bounds;
    copy->constants = call->constants;
    copy->delt = call->delt;
    WSM5_TRY(dataset_add_fields(copy, wsm5_fields_of(tile), error));
    copy->state = wsm5_with_strides(&copy->state);
    return wsm5_transfer(gpu, tile, &copy->state, WSM5_HOST, ALL_ROLES, error);
}
