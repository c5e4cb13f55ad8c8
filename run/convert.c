/* wsm5_convert: one file to another, of any format, size and precision. */
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/words.h"
#include "cli/cli.h"
#include "cli/progress.h"
#include "io/perturb.h"
#include "io/sums_folder.h"
#include "run/input.h"

enum { NOT_GIVEN = -1 };

static const char name[] = "wsm5_convert";

typedef struct request {
    input_request input;
    const char *output, *partition;
    int64_t size[2], seed;
} request;

static wsm5_status write_result(const request *asked, const dataset *data, wsm5_error *error)
{
    const char *path = asked->output;
    progress line = progress_start("", 0);
    progress_stage(&line, "writing", dataset_bytes(data));
    output_file output;
    wsm5_status status =
        dataset_draft(data, data->kind, path, format_for(&asked->input, path), 0, &output, error);
    progress_clear(&line);
    if (status == WSM5_OK) {
        const wsm5_state *state = &data->state;
        fprintf(summary_stream(path),
                "%s: %" PRId64 " x %" PRId64 " columns, %" PRId64 " levels, %s precision, as %s\n",
                path, state->ni, state->nj, state->nk, precision_name(state->precision),
                format_words(&asked->input, path));
        if (data->time_count > 1)
            print_time_taken(summary_stream(path), data);
    }
    return cli_commit(status, &output, 1, error);
}

/* Zeros would be wrong for a species that one of the two schemes keeps in another's field. */
static wsm5_status add_species(wsm5_scheme scheme, dataset *data, wsm5_error *error)
{
    const scheme_descriptor *own = wsm5_schemes[wsm5_scheme_for(wsm5_fields_of(&data->state))];
    if (memcmp(own->kept_in, wsm5_schemes[scheme]->kept_in, sizeof own->kept_in) == 0)
        return dataset_add_fields(data, fields_of_kind(data->kind, scheme), error);
    if (scheme == WSM5_SCHEME_WRF4) /* the default */
        return WSM5_OK;
    return wsm5_fail(error, WSM5_BAD_ARGUMENT, "%s is %s's, and only NetCDF can be read as %s's",
                     data->source, own->family, wsm5_schemes[scheme]->family);
}

static wsm5_status convert(const request *asked, dataset *read, dataset *resized, wsm5_error *error)
{
    WSM5_TRY(check_output_path(&asked->input, asked->output, error));
    WSM5_TRY(input_read(&asked->input, dataset_read, read, error));
    print_notes(read);
    if (read->state.th)
        WSM5_TRY(add_species(asked->input.scheme, read, error));
    if (read->kind == DATASET_INPUT)
        WSM5_TRY(input_settle_dt(&asked->input, read, error));
    if (!asked->size[0])
        return write_result(asked, read, error);
    WSM5_TRY(dataset_resize(read, asked->size[0], asked->size[1], resized, error));
    return write_result(asked, resized, error);
}

static wsm5_status perturb(const request *asked, wsm5_error *error)
{
    output_file copy;
    int64_t moved;
    WSM5_TRY(output_open(asked->output, &copy, error));
    wsm5_status status =
        perturb_file(asked->input.path, (uint64_t)asked->seed, &copy, &moved, error);
    if (status == WSM5_OK)
        fprintf(summary_stream(asked->output),
                "%s: a copy of %s, with the last bit of the vapour moved in %" PRId64 " cell%s\n",
                asked->output, asked->input.path, moved, plural(moved));
    return cli_commit(status, &copy, 1, error);
}

/* With nests, the domain's name goes before the ending. */
static wsm5_status draft_domain(const request *asked, sums_folder *folder, int n,
                                output_file *output, wsm5_error *error)
{
    const sums_domain *domain = &folder->domains[n];
    const char *path = asked->output;
    if (folder->has_nests)
        WSM5_NEEDS(path =
                       pool_text(&folder->memory, "%.*s_%s.nc", (int)(strlen(path) - strlen(".nc")),
                                 path, domain->first->domain));
    WSM5_TRY(output_open(path, output, error));
    WSM5_TRY(sums_write_netcdf(domain, output, error));
    printf("%s: %" PRId64 " x %" PRId64 " columns, %" PRId64 " levels, %d interval%s over %g s\n",
           path, domain->ni, domain->nj, domain->nk, domain->interval_count,
           plural(domain->interval_count),
           domain->intervals[domain->interval_count - 1].span.end - domain->intervals->span.begin);
    return WSM5_OK;
}

static wsm5_status join_sums(const request *asked, sums_folder *folder, wsm5_error *error)
{
    WSM5_TRY(sums_folder_open(asked->input.path, asked->partition, stderr, folder, error));
    output_file *outputs = NULL;
    POOL_ROOM(&folder->memory, outputs, folder->domain_count);
    wsm5_status status = WSM5_OK;
    for (int n = 0; status == WSM5_OK && n < folder->domain_count; n++)
        status = draft_domain(asked, folder, n, &outputs[n], error);
    return cli_commit(status, outputs, folder->domain_count, error);
}

static bool changes_the_form(const request *asked)
{
    const input_request *input = &asked->input;
    return asked->size[0] || input->time != NOT_GIVEN || input->precision != PRECISION_OF_INPUT ||
           input->dt > 0 || input->scheme || input->format != FORMAT_BY_NAME;
}

int main(int argc, char **argv)
{
    request asked = {.input = INPUT_REQUEST_INIT, .seed = NOT_GIVEN};
    asked.input.time = NOT_GIVEN;
    const cli_option options[] = {
        INPUT_OPTION(&asked.input),
        OUTPUT_OPTION(&asked.output),
        {"--size", "NIxNJ", .pair = asked.size, .least = 1, .most = INT32_MAX - 1,
         .help = "crop to this many columns, or repeat the input periodically"},
        FORMAT_OPTION(&asked.input),
        SCHEME_OPTION(
            &asked.input,
            "keeps its species of a wrfout apart, and gives zeros\nto a snapshot that lacks one"),
        TIME_OPTION(&asked.input),
        PRECISION_OPTION(&asked.input),
        DT_OPTION(&asked.input),
        {"--perturb", "SEED", .integer = &asked.seed, .most = INT32_MAX,
         .help = "only copy the whole file, with the last bit of the vapour\nmoved: the start of a "
                 "yardstick run"},
        {"--partition", "FILE", .text = &asked.partition, .is_read = true,
         .help = "MPAS's graph.info.part file, for the rates of several ranks"},
        {0}};
    const cli_program program = {
        name, "IN -o OUT [OPTION]...\nRATES_DIR -o FILE.nc [--partition FILE]",
        "Converts between snapshots and WRF's NetCDF files, and makes inputs of any size.\n"
        "It takes no step. It also joins the rates that a model has summed under WSM5_RATES.",
        "wsm5_convert data/wrfout_supercell.nc -o supercell_in\n"
        "wsm5_convert data/wsm5_in_010 --size 8x8 -o wsm5_in_010\n"
        "wsm5_convert wsm5_rates -o rates.nc\n"
        "wsm5_convert wrfinput_d01 --perturb 1 -o yardstick/wrfinput_d01",
        .options = options};
    const int answer = cli_parse(&program, argc, argv);
    if (answer != CLI_CONTINUE)
        return answer;

    wsm5_error error;
    struct stat input;
    if (stat(asked.input.path, &input) == 0 && S_ISDIR(input.st_mode)) {
        if (asked.seed != NOT_GIVEN || changes_the_form(&asked) ||
            output_format_of(asked.output) != FORMAT_NETCDF)
            return cli_usage_error(&program,
                                   "%s is a folder; its rates need an output that ends in .nc, and "
                                   "take no option but --partition",
                                   asked.input.path);
        sums_folder folder;
        const wsm5_status status = join_sums(&asked, &folder, &error);
        sums_folder_close(&folder);
        return cli_finish(name, status, &error);
    }
    if (asked.partition)
        return cli_usage_error(&program, "--partition is for a folder of rates, and %s is none",
                               asked.input.path);
    if (asked.seed != NOT_GIVEN && changes_the_form(&asked))
        return cli_usage_error(&program, "--perturb makes a whole copy, and takes no other option");
    if (asked.seed != NOT_GIVEN)
        return cli_finish(name, perturb(&asked, &error), &error);

    asked.input.time = asked.input.time == NOT_GIVEN ? 0 : asked.input.time;
    asked.input.for_netcdf = format_for(&asked.input, asked.output) == FORMAT_NETCDF;
    dataset read = {0}, resized = {0};
    const wsm5_status status = convert(&asked, &read, &resized, &error);
    dataset_free(&read);
    dataset_free(&resized);
    return cli_finish(name, status, &error);
}
