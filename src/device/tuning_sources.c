#include "device/tuning_sources.h"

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

static bool is_complete(block_size size)
{
    return size.columns && size.threads;
}

static int64_t threads_in(block_size size)
{
    return (int64_t)size.columns * size.threads;
}

/* Takes from a source what the choice still lacks, and notes where that came from. */
static void offer(block_choice *choice, block_size size, const char *source)
{
    const bool gives_columns = size.columns && !choice->size.columns;
    const bool gives_threads = size.threads && !choice->size.threads;
    const size_t used = strlen(choice->source);
    choice->size.columns += gives_columns * size.columns;
    choice->size.threads += gives_threads * size.threads;
    if (gives_columns || gives_threads)
        snprintf(choice->source + used, sizeof choice->source - used, "%s%s",
                 !used           ? ""
                 : gives_columns ? ", with the columns from "
                                 : ", with the threads from ",
                 source);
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

/* Reads and closes the lines. Of rows that fit equally well, one for this kind of call wins, and
 * then the last. A shipped row also serves other devices than its own. The user did not ask for it,
 * so one that cannot launch is passed over, not refused. */
static wsm5_status offer_row(wsm5_lines *lines, const block_query *query, bool shipped,
                             block_choice *choice, wsm5_error *error)
{
    wsm5_status status = WSM5_OK;
    tuning_row row, best = {0};
    row_fit best_fit = FIT_NONE;
    int line = 0;
    while (wsm5_next_tuning_row(lines, &row, &status, error)) {
        const row_fit fit = fit_of(&row, query);
        const bool serves = shipped ? threads_in(row.block) <= query->max_threads
                                    : fit != FIT_SIBLING_DEVICE && fit != FIT_VENDORS_DEVICE;
        if (fit != FIT_NONE && serves &&
            (fit > best_fit || (fit == best_fit && row.call >= best.call)))
            best = row, best_fit = fit, line = lines->number;
    }
    wsm5_lines_close(lines);
    const bool by_vendor = best_fit < FIT_SIBLING_DEVICE;
    char source[sizeof choice->source] = "the shipped table's row for this device";
    if (!shipped)
        snprintf(source, sizeof source, "line %d of your tuning file %s", line, lines->name);
    else if (best_fit != FIT_DEVICE)
        snprintf(source, sizeof source, "the shipped table's row for the %s %.*s",
                 by_vendor ? "vendor" : "architecture",
                 by_vendor ? (int)wsm5_vendor_length(query->architecture) : ARCHITECTURE_SIZE,
                 query->architecture);
    offer(choice, best.block, source);
    return status;
}

/* A source is read only while the choice lacks something. */
static wsm5_status look_up(const tuning_sources *from, const block_query *query,
                           block_choice *choice, wsm5_error *error)
{
    wsm5_lines lines;
    block_size named = {0, 0};
    offer(choice, query->requested, "the run-time setting");
    if (!is_complete(choice->size) && from->variable && *from->variable &&
        !wsm5_parse_block(from->variable, &named))
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         BLOCK_VARIABLE " is '%s', but must be columns x threads, both at least 1, "
                                        "as in 32x8",
                         from->variable);
    offer(choice, named, "the environment variable " BLOCK_VARIABLE);
    offer(choice, from->made,
          is_complete(from->made) ? "the make variables XXX and YYY"
          : from->made.columns    ? "the make variable XXX"
                                  : "the make variable YYY");
    if (!is_complete(choice->size) && from->user_path && access(from->user_path, F_OK) == 0) {
        WSM5_TRY(wsm5_lines_open(from->user_path, &lines, error));
        WSM5_TRY(offer_row(&lines, query, false, choice, error));
    }
    choice->from_user = choice->size.columns || choice->size.threads;
    if (!is_complete(choice->size) && from->shipped_text) {
        WSM5_TRY(wsm5_lines_from_memory("data/tuning.txt", from->shipped_text,
                                        strlen(from->shipped_text), &lines, error));
        WSM5_TRY(offer_row(&lines, query, true, choice, error));
    }
    offer(choice, query->fallback, "the default for the device's limits");
    return WSM5_OK;
}

wsm5_status wsm5_choose_block_from(const tuning_sources *sources, const block_query *query,
                                   block_choice *choice, wsm5_error *error)
{
    *choice = (block_choice){.size = {0, 0}};
    WSM5_TRY(look_up(sources, query, choice, error));
    const block_size size = choice->size;
    if (size.columns < 1 || size.threads < 1)
        wsm5_set_message(error, "both numbers must be at least 1");
    else if (threads_in(size) > query->max_threads)
        wsm5_set_message(error, "it has %lld threads, and %s runs this kernel with at most %d",
                         (long long)threads_in(size), query->device_name, query->max_threads);
    else
        return WSM5_OK;
    return wsm5_fail(error, WSM5_BAD_ARGUMENT, "the block size %dx%d, from %s, cannot launch: %s",
                     size.columns, size.threads, choice->source, error ? error->message : "");
}
