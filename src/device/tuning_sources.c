#include "device/tuning_sources.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "device/tuning_file.h"

#include "schemes/schemes.h"

/* How well a row suits a device, from worst to best. */
typedef enum row_fit {
    FIT_NONE,
    FIT_VENDORS_DEVICE,
    FIT_VENDOR,
    FIT_SIBLING_DEVICE,
    FIT_ARCHITECTURE,
    FIT_DEVICE
} row_fit;

typedef struct row_match {
    row_fit fit;
    tuning_row row;
    int line;
} row_match;

static bool is_complete(block_size size)
{
    return size.columns && size.threads;
}

static int64_t threads_in(block_size size)
{
    return (int64_t)size.columns * size.threads;
}

/* Takes from a source what the choice still lacks, and notes where that came from. */
__attribute__((format(printf, 3, 4))) static void offer(block_choice *choice, block_size size,
                                                        const char *source_format, ...)
{
    const bool gives_columns = size.columns && !choice->size.columns;
    const bool gives_threads = size.threads && !choice->size.threads;
    if (!gives_columns && !gives_threads)
        return;
    if (gives_columns)
        choice->size.columns = size.columns;
    if (gives_threads)
        choice->size.threads = size.threads;

    char *source = choice->source;
    size_t used = strlen(source);
    if (used) {
        snprintf(source + used, sizeof choice->source - used, ", with the %s from ",
                 gives_columns ? "columns" : "threads");
        used = strlen(source);
    }
    va_list arguments;
    va_start(arguments, source_format);
    vsnprintf(source + used, sizeof choice->source - used, source_format, arguments);
    va_end(arguments);
}

static row_fit fit_of(const tuning_row *row, const block_query *query)
{
    if (wsm5_first_with_kernels_of(row->scheme) != wsm5_first_with_kernels_of(query->scheme) ||
        row->precision != query->precision || query->levels < row->fewest_levels ||
        query->levels > row->most_levels)
        return FIT_NONE;
    if (query->call == CALL_LEVELS_FASTEST || (row->call != CALL_PLAIN && row->call != query->call))
        return FIT_NONE;
    if (wsm5_is_row_of(row, query->architecture, query->device_name))
        return FIT_DEVICE;
    const bool for_any = strcmp(row->device, ANY_DEVICE) == 0;
    if (strcmp(row->architecture, query->architecture) == 0)
        return for_any ? FIT_ARCHITECTURE : FIT_SIBLING_DEVICE;
    const size_t vendor = wsm5_vendor_length(query->architecture);
    if (!vendor || wsm5_vendor_length(row->architecture) != vendor ||
        strncmp(row->architecture, query->architecture, vendor) != 0)
        return FIT_NONE;
    return for_any && !row->architecture[vendor] ? FIT_VENDOR : FIT_VENDORS_DEVICE;
}

/* A shipped row also serves other devices than its own. The user did not ask for it, so one that
 * cannot launch is passed over, not refused. */
static bool serves(const tuning_row *row, row_fit fit, const block_query *query, bool shipped)
{
    if (shipped)
        return threads_in(row->block) <= query->max_threads;
    return fit != FIT_SIBLING_DEVICE && fit != FIT_VENDORS_DEVICE;
}

/* Reads and closes the lines. Of rows that fit equally well, one for this kind of call wins, and
 * then the last. */
static wsm5_status find_row(wsm5_lines *lines, const block_query *query, bool shipped,
                            row_match *best, wsm5_error *error)
{
    *best = (row_match){.fit = FIT_NONE};
    wsm5_status status = WSM5_OK;
    tuning_row row;
    while (wsm5_next_tuning_row(lines, &row, &status, error)) {
        const row_fit fit = fit_of(&row, query);
        const bool wins = fit > best->fit || (fit == best->fit && row.call >= best->row.call);
        if (wins && serves(&row, fit, query, shipped))
            *best = (row_match){fit, row, lines->number};
    }
    wsm5_lines_close(lines);
    return status;
}

static wsm5_status offer_variable(const char *value, block_choice *choice, wsm5_error *error)
{
    if (is_complete(choice->size) || !value || !*value)
        return WSM5_OK;
    block_size size;
    if (!wsm5_parse_block(value, &size))
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         BLOCK_VARIABLE " is '%s', but must be columns x threads, both at least 1, "
                                        "as in 32x8",
                         value);
    offer(choice, size, "the environment variable " BLOCK_VARIABLE);
    return WSM5_OK;
}

static void offer_make_variables(block_size made, block_choice *choice)
{
    if (is_complete(made))
        offer(choice, made, "the make variables XXX and YYY");
    else
        offer(choice, made, "the make variable %s", made.columns ? "XXX" : "YYY");
}

static wsm5_status offer_user_row(const char *path, const block_query *query, block_choice *choice,
                                  wsm5_error *error)
{
    if (is_complete(choice->size) || !path || access(path, F_OK) != 0)
        return WSM5_OK;
    wsm5_lines lines;
    row_match match;
    WSM5_TRY(wsm5_lines_open(path, &lines, error));
    WSM5_TRY(find_row(&lines, query, false, &match, error));
    if (match.fit != FIT_NONE)
        offer(choice, match.row.block, "line %d of your tuning file %s", match.line, path);
    return WSM5_OK;
}

static wsm5_status offer_shipped_row(const char *text, const block_query *query,
                                     block_choice *choice, wsm5_error *error)
{
    if (is_complete(choice->size) || !text)
        return WSM5_OK;
    wsm5_lines lines;
    row_match match;
    WSM5_TRY(wsm5_lines_from_memory("data/tuning.txt", text, strlen(text), &lines, error));
    WSM5_TRY(find_row(&lines, query, true, &match, error));
    if (match.fit == FIT_DEVICE)
        offer(choice, match.row.block, "the shipped table's row for this device");
    else if (match.fit >= FIT_SIBLING_DEVICE)
        offer(choice, match.row.block, "the shipped table's row for the architecture %s",
              query->architecture);
    else if (match.fit != FIT_NONE)
        offer(choice, match.row.block, "the shipped table's row for the vendor %.*s",
              (int)wsm5_vendor_length(query->architecture), query->architecture);
    return WSM5_OK;
}

static wsm5_status check_launch(const block_choice *choice, const block_query *query,
                                wsm5_error *error)
{
    const block_size size = choice->size;
    if (size.columns < 1 || size.threads < 1)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         "the block size %dx%d, from %s, cannot launch: both numbers must be at "
                         "least 1",
                         size.columns, size.threads, choice->source);
    if (threads_in(size) > query->max_threads)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         "the block size %dx%d, from %s, cannot launch: it has %lld threads, and "
                         "%s runs this kernel with at most %d",
                         size.columns, size.threads, choice->source, (long long)threads_in(size),
                         query->device_name, query->max_threads);
    return WSM5_OK;
}

wsm5_status wsm5_choose_block_from(const tuning_sources *sources, const block_query *query,
                                   block_choice *choice, wsm5_error *error)
{
    *choice = (block_choice){.size = {0, 0}};
    offer(choice, query->requested, "the run-time setting");
    WSM5_TRY(offer_variable(sources->variable, choice, error));
    offer_make_variables(sources->made, choice);
    WSM5_TRY(offer_user_row(sources->user_path, query, choice, error));
    choice->from_user = choice->size.columns || choice->size.threads;
    WSM5_TRY(offer_shipped_row(sources->shipped_text, query, choice, error));
    offer(choice, query->fallback, "the default for the device's limits");
    return check_launch(choice, query, error);
}
