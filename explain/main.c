/* wsm5_explain: why a result differs from ours. */
#include "cli/cli.h"
#include "compare/report/picture.h"
#include "explain/report.h"

static const char name[] = "wsm5_explain";

typedef struct job {
    explain_request request;
    const char *report_path;
    subject_files files;
    output_file report;
    explanation answer;
} job;

static wsm5_status run(job *now, wsm5_error *error)
{
    if (now->report_path) {
        WSM5_TRY(pictures_available(error));
        WSM5_TRY(output_open(now->report_path, &now->report, error));
    }
    WSM5_TRY(subject_files_open(&now->request, &now->files, error));
    for (int n = 0; n < now->files.input.note_count; n++)
        fprintf(stderr, "note: %s\n", now->files.input.notes[n]);
    WSM5_TRY(explain(&now->files.asked, &now->answer, error));
    printf("%s\n%s\n", now->answer.headline, now->answer.detail);
    if (now->report_path)
        WSM5_TRY(explanation_write_report(&now->request, &now->files.asked, &now->answer,
                                          now->report.stream, error));
    return WSM5_OK;
}

int main(int argc, char **argv)
{
    static job now = {.request.scheme = SCHEME_OF_INPUT};
    explain_request *request = &now.request;
    const cli_option options[] = {
        {"INPUT", .text = &request->input, .required = true, .is_read = true,
         .help = "a snapshot, or a file of WRF's"},
        {"RESULT", .text = &request->result, .required = true, .is_read = true,
         .help = "one step of it by the port, as a snapshot or NetCDF"},
        {"--scheme", .choice = &request->scheme, .choices = wsm5_scheme_choice,
         .help = "the physics (default: the first that has the input's species)"},
        {"--dt", "SECONDS", .real = &request->dt, .most = (int64_t)WSM5_MAX_DT,
         .help = "the time step (default: the input's)"},
        {"--time", "INDEX", .integer = &request->time, .most = INT32_MAX,
         .help = "which time of a NetCDF file, counted from 0 (default: 0)"},
        {"--report", "FILE.html", .text = &now.report_path,
         .help = "also draw the difference beside the suspect's pattern"},
        {0}};
    const cli_program program = {
        name, "INPUT RESULT [OPTION]...",
        "Tells whether a result of one step differs from ours by rounding, or which process,\n"
        "constant, time step or fault of layout it looks like.\nExits with 0 for rounding, and "
        "otherwise with 1.",
        "wsm5_explain data/wsm5_in_004 my_out_004 --report why.html", .options = options};
    const int parsed = cli_parse(&program, argc, argv);
    if (parsed != CLI_CONTINUE)
        return parsed;
    wsm5_error error;
    const wsm5_status status = cli_commit(run(&now, &error), &now.report, 1, &error);
    subject_files_close(&now.files);
    const int code = cli_finish(name, status, &error);
    return code == EXIT_DONE && now.answer.found != FINDING_ROUNDING ? EXIT_DIFFERENT : code;
}
