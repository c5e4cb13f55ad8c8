#include "explain/from_files.h"
#include "explain/parts.h"
#include "python/bridge/bridge.h"

static void write_explanation(FILE *out, const void *about)
{
    const explanation *found = about;
    fprintf(out, "[\"%s\", %lld", finding_name(found->found), (long long)found->where.columns);
    for (const suspect *one = found->suspects; one < found->suspects + found->suspect_count; one++)
        fprintf(out, ", [\"%s\", \"%a\", \"%a\", \"%s\"]", cause_name(one->cause), one->factor,
                one->match, one->rival == NO_CAUSE ? "" : cause_name(one->rival));
    fprintf(out, "]%s\n%s", found->headline, found->detail);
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
                            double dt, char **answer, wsm5_error *error)
{
    wsm5_scheme named = 0;
    if (scheme)
        WSM5_TRY(wsm5_scheme_from_name(scheme, &named, error));
    const explain_request request = {input_path, result_path, scheme ? (int)named : SCHEME_OF_INPUT,
                                     .dt = dt};
    subject_files files = {0};
    explanation found;
    wsm5_status status = input_path ? subject_files_open(&request, &files, error)
                                    : open_states(&request, input, result, &files.asked, error);
    if (status == WSM5_OK)
        status = explain(&files.asked, &found, error);
    if (status == WSM5_OK)
        status = give_answer(write_explanation, &found, answer, error);
    subject_files_close(&files);
    return status;
}
