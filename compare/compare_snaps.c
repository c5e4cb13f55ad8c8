#include <inttypes.h>
#include <string.h>

#include "base/error.h"
#include "cli/cli.h"
#include "compare/field_view.h"
#include "compare/file_text.h"
#include "compare/report/report.h"

enum { JSON, REPORT, RESULT_PLOT, REFERENCE_PLOT, OUTPUTS };

typedef struct outputs {
    const char *paths[OUTPUTS]; /* NULL where not wanted */
    output_file files[OUTPUTS];
    bool json_to_stdout;
} outputs;

static wsm5_status open_outputs(outputs *out, wsm5_error *error)
{
    if (out->paths[REPORT])
        WSM5_TRY(pictures_available(error));
    for (int n = 0; n < OUTPUTS; n++) {
        if (!out->paths[n])
            continue;
        for (int earlier = 0; earlier < n; earlier++)
            if (out->paths[earlier] && same_file(out->paths[n], out->paths[earlier]))
                return wsm5_fail(error, WSM5_BAD_ARGUMENT, "%s is named for two outputs",
                                 out->paths[n]);
        WSM5_TRY(output_open(out->paths[n], &out->files[n], error));
    }
    return WSM5_OK;
}

/* The lowest level of each 3-D field, as the 2008 benchmark's plotting scripts read it. */
static wsm5_status write_plot_data(pairing *files, int of, FILE *out, wsm5_error *error)
{
    static const field_id plotted[] = {FIELD_TH, FIELD_Q,  FIELD_QC,   FIELD_QR,
                                       FIELD_QI, FIELD_QS, FIELD_COUNT};
    FOR_EACH_LISTED (field, plotted) {
        const side *from = &files->sides[of];
        const variable *which = from->fields[field];
        loaded values;
        if (!which)
            continue;
        WSM5_TRY(side_load(from, which, offset_of(which, field), files->rooms, &values, error));
        const field_view view = values.view;
        const int decimals = view.precision == WSM5_DOUBLE ? 16 : 8;
        fprintf(out, "%" PRId64 " %" PRId64 " %s\n", view.ni, view.nj, wsm5_fields[field].name);
        for (int64_t j = 0; j < view.nj; j++)
            for (int64_t i = 0; i < view.ni; i++)
                fprintf(out, "%.*E\n", decimals, view_at(&view, i, 0, j));
    }
    return WSM5_OK;
}

static wsm5_status write_outputs(outputs *out, const file_comparison *compared, wsm5_error *error)
{
    for (int n = 0; n < OUTPUTS; n++)
        WSM5_TRY(output_spares_reads(out->paths[n], error));
    if (out->json_to_stdout)
        file_comparison_write_json(compared, stdout);
    else
        file_comparison_print(compared, stdout);
    cli_flush();

    if (out->paths[JSON])
        file_comparison_write_json(compared, out->files[JSON].stream);
    if (out->paths[REPORT])
        WSM5_TRY(report_write(compared, out->files[REPORT].stream, error));
    for (int of = 0; of < SIDES; of++)
        if (out->paths[RESULT_PLOT + of])
            WSM5_TRY(
                write_plot_data(compared->files, of, out->files[RESULT_PLOT + of].stream, error));
    return WSM5_OK;
}

static int run(const file_request *request, outputs *out)
{
    wsm5_error error;
    file_comparison compared = {0};
    wsm5_status status = open_outputs(out, &error);
    if (status == WSM5_OK)
        status = compare_files(request, &compared, &error);
    if (status == WSM5_OK)
        status = write_outputs(out, &compared, &error);
    const bool passes = status == WSM5_OK && compared.verdict != VERDICT_DIFFER;
    status = cli_commit(status, out->files, OUTPUTS, &error);
    file_comparison_free(&compared);
    const int code = cli_finish("compare_snaps", status, &error);
    return code == EXIT_DONE && !passes ? EXIT_DIFFERENT : code;
}

int main(int argc, char **argv)
{
    file_request request = {.time = EVERY_TIME};
    outputs out = {0};
    double rtol = -1, atol = -1;
    int tolerance = -1;
    const cli_option options[] = {
        {"RESULT", .text = &request.paths[RESULT], .is_read = true,
         .help = "a snapshot, any NetCDF file, or a folder of them"},
        {"REFERENCE", .text = &request.paths[REFERENCE], .is_read = true,
         .help = "what the result should be"},
        {"--tolerance", .choice = &tolerance, .choices = wsm5_tolerance_choice,
         .help = "how close is close enough; single by default.\n"
                 "Only double and exact prove a port."},
        {"--all", .flag = &request.all,
         .help = "judge the other variables as strictly as ours, and leave none out"},
        {"--rtol", "X", .real = &rtol, .may_be_least = true, .most = 1000,
         .help = "judge the other variables by this (default: the tolerance's)"},
        {"--atol", "X", .real = &atol, .may_be_least = true, .most = INT64_C(1000000000000000000),
         .help = "and by this (default: rtol times the variable's size)"},
        {"--yardstick", "FILE", .list = request.paths + SIDES, .is_read = true,
         .list_count = &request.yardstick_count, .most = MOST_YARDSTICKS,
         .help = "after many steps: judge by a run that differs from the\nreference only by "
                 "rounding; may be given again"},
        {"--report", "FILE.html", .text = &out.paths[REPORT],
         .help = "write a page that shows where the two differ"},
        {"--json", "FILE", .text = &out.paths[JSON],
         .help = "write the numbers as JSON; - prints them in place of the table"},
        {"--time", "INDEX", .integer = &request.time, .least = 0, .most = INT32_MAX,
         .help = "compare only this time of NetCDF files, counted from 0"},
        {"--fields", "LIST", .list = request.only.lists, .list_count = &request.only.count,
         .most = MOST_LISTS, .help = "compare only these, as in th,qc or T,U,QGRAUP"},
        {"--except", "LIST", .list = request.except.lists, .list_count = &request.except.count,
         .most = MOST_LISTS, .help = "leave out these variables, dates, or files of a folder"},
        {"--equal-nan", .flag = &request.equal_nan,
         .help = "let NaN pass where both sides have it, and so infinity"},
        {"--inputs", .flag = &request.as_inputs,
         .help = "compare two inputs, each read as a driver reads it"},
        {0}};
    const cli_program program = {
        .name = "compare_snaps",
        .usage = "RESULT REFERENCE [options]\n[options]",
        .purpose = "Tells whether two results agree, and if not, in which field, where and by how "
                   "much.\nExits with 0 if they agree, 1 if they differ, and 2 if they cannot be "
                   "compared.\nWithout files it compares snap_out_010 with snap_gpu_010 at "
                   "tolerance exact,\nand writes their lowest levels to fort.88 and fort.98.",
        .example = "compare_snaps mine data/wrf4/wsm5_out_004 --report difference.html\n"
                   "compare_snaps new_run old_run --all --yardstick perturbed_run",
        .options = options};
    const int parsed = cli_parse(&program, argc, argv);
    if (parsed != CLI_CONTINUE)
        return parsed;

    request.rtol = rtol >= 0 ? &rtol : NULL;
    request.atol = atol >= 0 ? &atol : NULL;
    const bool own_limits = request.rtol || request.atol;
    if (request.yardstick_count && (own_limits || tolerance >= 0))
        return cli_usage_error(&program,
                               "--yardstick takes the place of --tolerance, --rtol and --atol");
    if (own_limits && (tolerance == TOLERANCE_EXACT || (tolerance < 0 && !request.paths[RESULT])))
        return cli_usage_error(&program, "--rtol and --atol do not go with tolerance exact");
    if (request.paths[RESULT] && !request.paths[REFERENCE])
        return cli_usage_error(&program, "REFERENCE is missing");
    request.tolerance = TOLERANCE_SINGLE;
    if (!request.paths[RESULT]) {
        request.paths[RESULT] = "snap_out_010";
        request.paths[REFERENCE] = "snap_gpu_010";
        request.tolerance = TOLERANCE_EXACT;
        out.paths[RESULT_PLOT] = "fort.88";
        out.paths[REFERENCE_PLOT] = "fort.98";
    }
    if (tolerance >= 0)
        request.tolerance = (wsm5_tolerance)tolerance;
    out.json_to_stdout = out.paths[JSON] && strcmp(out.paths[JSON], "-") == 0;
    if (out.json_to_stdout)
        out.paths[JSON] = NULL;
    return run(&request, &out);
}
