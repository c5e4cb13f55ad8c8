#include "explain/from_files.h"

#include <stdlib.h>

#include "io/wrf_variables.h"

static wsm5_status read_input(const explain_request *request, subject_files *files,
                              wsm5_error *error)
{
    const bool chosen = request->scheme != SCHEME_OF_INPUT;
    const read_options options = {
        request->time, .with_graupel = chosen && has_graupel((wsm5_scheme)request->scheme)};
    const dataset *input = &files->input;
    WSM5_TRY(dataset_read_input(request->input, &options, &files->input, error));
    files->asked = (subject){scheme_asked_for(request, &input->state), input->state,
                             input->constants, .dt = request->dt > 0 ? request->dt : input->delt};
    if (files->asked.dt == 0)
        return wsm5_fail(error, WSM5_BAD_FILE, "%s has no time step; give one with --dt SECONDS",
                         request->input);
    return WSM5_OK;
}

static wsm5_status read_result(const explain_request *request, subject_files *files,
                               wsm5_error *error)
{
    side *result = &files->result;
    WSM5_TRY(side_open(request->result, false, result, error));
    if (result->format == FORMAT_SNAPSHOT && result->data.kind != DATASET_OUTPUT)
        return wsm5_fail(error, WSM5_BAD_FILE,
                         "%s holds %s, but the result must be the output of a step",
                         request->result, dataset_kind_name(result->data.kind));
    WSM5_TRY(side_seek(result, side_time_count(result) > 1 ? request->time : 0, false, error));
    side_describe(result, FIELDS_UPDATED);
    if (result->fields[FIELD_QG] && !files->input.state.qg)
        return wsm5_fail(error, WSM5_BAD_FILE,
                         "%s holds graupel, which scheme %s lacks; choose --scheme wsm6",
                         request->result, wsm5_scheme_name(files->asked.scheme));
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const variable *which = FIELDS_UPDATED & FIELD_BIT(field) ? result->fields[field] : NULL;
        loaded values = {0};
        if (which)
            WSM5_TRY(side_load(result, which, offset_of(which, field), &files->rooms[field],
                               &values, error));
        files->asked.result[field] = values.view;
    }
    return WSM5_OK;
}

wsm5_status subject_files_open(const explain_request *request, subject_files *files,
                               wsm5_error *error)
{
    WSM5_TRY(read_input(request, files, error));
    WSM5_TRY(read_result(request, files, error));
    return subject_open(&files->asked, error);
}

void subject_files_close(subject_files *files)
{
    subject_close(&files->asked);
    dataset_free(&files->input);
    side_close(&files->result);
    for (field_id field = 0; field < FIELD_COUNT; field++)
        free(files->rooms[field].memory);
}
