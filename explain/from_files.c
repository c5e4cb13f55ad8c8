#include "explain/from_files.h"

#include <stdlib.h>

#include "compare/times.h"
#include "compare/wording.h"
#include "io/units.h"

static wsm5_status read_input(const explain_request *request, bool in_double, subject_files *files,
                              wsm5_error *error)
{
    const bool chosen = request->scheme != SCHEME_OF_INPUT;
    const read_options options = {request->time, in_double, WSM5_DOUBLE,
                                  .scheme = chosen ? (wsm5_scheme)request->scheme : 0};
    const dataset *input = &files->input;
    dataset_free(&files->input);
    WSM5_TRY(dataset_read_input(request->input, &options, &files->input, error));
    files->asked.scheme = scheme_asked_for(request, &input->state);
    files->asked.input = input->state;
    files->asked.constants = input->constants;
    files->asked.dt = request->dt > 0 ? request->dt : input->delt;
    if (files->asked.dt == 0)
        return wsm5_fail(error, WSM5_BAD_FILE, "%s has no time step; give one with --dt SECONDS",
                         request->input);
    return WSM5_OK;
}

static wsm5_status check_date(const subject_files *files, wsm5_error *error)
{
    const char *start = files->input.date;
    char date[DATE_SIZE];
    wrfout_date(&files->result.netcdf, files->result.time, date);
    if (!*start || !*date || strcmp(start, date) == 0 || may_be_next_frame(start, date))
        return WSM5_OK;
    return wsm5_fail(error, WSM5_BAD_FILE, "%s",
                     wsm5_phrase("the result is dated %s, but the input %s", date, start).text);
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
    WSM5_TRY(side_seek(result, side_time_count(result) > 1 ? request->time : 0, files->asked.scheme,
                       error));
    side_describe(result, wsm5_fields_with(ROLES_STEPPED));
    WSM5_TRY(check_date(files, error));
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const variable *which =
            wsm5_fields[field].role & ROLES_STEPPED ? result->fields[field] : NULL;
        if (which && is_species(field) && !wsm5_field(&files->input.state, field))
            return wsm5_fail(error, WSM5_BAD_FILE,
                             "%s holds %s, which scheme %s lacks; choose --scheme %s",
                             request->result, wsm5_fields[field].meaning,
                             wsm5_scheme_name(files->asked.scheme), wsm5_schemes_with(field).text);
        loaded values = {0};
        if (which && !same_units(which->units, wsm5_fields[field].units))
            return wsm5_fail(error, WSM5_BAD_FILE, "%s: %s", request->result,
                             wsm5_phrase("%s is in %s, and not in %s", which->name, which->units,
                                         wsm5_fields[field].units)
                                 .text);
        if (which)
            WSM5_TRY(side_load(result, which, offset_of(which, field), &files->rooms[field],
                               &values, error));
        files->asked.result[field] = values.view;
    }
    return WSM5_OK;
}

/* Where nothing happens, a step leaves theta as it came. */
static int64_t cells_with_theta_kept(const subject *asked)
{
    const field_view before = view_of(&asked->input, FIELD_TH), *after = &asked->result[FIELD_TH];
    int64_t kept = 0;
    FOR_EACH_CELL (&before)
        kept += fabs(view_at(&before, i, k, j) - view_at(after, i, k, j)) < 1e-10;
    return kept;
}

/* A result in double may have started from a wrfout's fields as they are derived in double, which a
 * driver does, or from those rounded to the file's single precision. */
static wsm5_status read_as_the_port_did(const explain_request *request, subject_files *files,
                                        wsm5_error *error)
{
    const int64_t kept_from_single = cells_with_theta_kept(&files->asked);
    subject_close(&files->asked);
    WSM5_TRY(read_input(request, true, files, error));
    if (cells_with_theta_kept(&files->asked) < kept_from_single)
        WSM5_TRY(read_input(request, false, files, error));
    return subject_open(&files->asked, error);
}

wsm5_status subject_files_open(const explain_request *request, subject_files *files,
                               wsm5_error *error)
{
    WSM5_TRY(read_input(request, false, files, error));
    WSM5_TRY(read_result(request, files, error));
    WSM5_TRY(subject_open(&files->asked, error));
    const bool is_widened =
        files->asked.precision == WSM5_DOUBLE && files->input.state.precision == WSM5_SINGLE;
    return is_widened && files->input.source_format == FORMAT_NETCDF
               ? read_as_the_port_did(request, files, error)
               : WSM5_OK;
}

void subject_files_close(subject_files *files)
{
    subject_close(&files->asked);
    dataset_free(&files->input);
    side_close(&files->result);
    for (field_id field = 0; field < FIELD_COUNT; field++)
        free(files->rooms[field].memory);
}
