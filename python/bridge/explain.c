#include <stdlib.h>

#include "explain/causes.h"
#include "explain/from_files.h"
#include "python/bridge/bridge.h"

static void summarise(const explanation *answer, py_explanation *summary)
{
    *summary = (py_explanation){finding_name(answer->found), answer->where.columns,
                                .suspect_count = answer->suspect_count};
    for (int n = 0; n < answer->suspect_count; n++) {
        const suspect *one = &answer->suspects[n];
        summary->suspects[n] = (py_suspect){cause_name(one->cause),
                                            one->rival == NO_CAUSE ? NULL : cause_name(one->rival),
                                            one->factor, one->match};
    }
    memcpy(summary->headline, answer->headline, sizeof summary->headline);
    memcpy(summary->detail, answer->detail, sizeof summary->detail);
}

static wsm5_status open_states(const explain_request *request, const py_contents *input,
                               const wsm5_state *result, subject *asked, wsm5_error *error)
{
    *asked = (subject){scheme_asked_for(request, &input->state), input->state, input->constants,
                       .dt = request->dt};
    for (field_id field = 0; field < FIELD_COUNT; field++)
        asked->result[field] = view_of(result, field);
    return subject_open(asked, error);
}

wsm5_status wsm5_py_explain(const char *input_path, const char *result_path,
                            const py_contents *input, const wsm5_state *result, const char *scheme,
                            double dt, py_explanation *summary, wsm5_error *error)
{
    wsm5_scheme named = 0;
    if (scheme)
        WSM5_TRY(wsm5_scheme_from_name(scheme, &named, error));
    const explain_request request = {input_path, result_path, scheme ? (int)named : SCHEME_OF_INPUT,
                                     .dt = dt};
    subject_files *files = calloc(1, sizeof *files);
    WSM5_NEEDS(files);
    explanation answer;
    wsm5_status status = input_path ? subject_files_open(&request, files, error)
                                    : open_states(&request, input, result, &files->asked, error);
    if (status == WSM5_OK)
        status = explain(&files->asked, &answer, error);
    if (status == WSM5_OK)
        summarise(&answer, summary);
    subject_files_close(files);
    free(files);
    return status;
}
