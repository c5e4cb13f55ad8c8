/* The rows of a tuning file, and where the user's own one lies; see docs/tuning.md. */
#pragma once

#include "base/text_lines.h"
#include "device/block_choice.h"

#define TUNING_FILE_VARIABLE "WSM5_TUNING_FILE"
#define TUNING_HEADING "# scheme  precision  levels  block  architecture  device"
#define ANY_DEVICE "*"
#define OPENCL_ARCHITECTURE "opencl/" /* then VENDOR, or VENDOR/ARCHITECTURE */

enum { TUNING_LINE_SIZE = 448, TUNING_PATH_SIZE = 4096 };

typedef struct tuning_row {
    wsm5_scheme scheme;
    wsm5_precision precision;
    int fewest_levels, most_levels;
    block_size block;
    char architecture[ARCHITECTURE_SIZE];
    char device[256];
    call_kind call; /* a plain row serves the others too */
} tuning_row;

/* False at the end, where `status` is WSM5_OK, and for a wrong line. */
bool wsm5_next_tuning_row(wsm5_lines *lines, tuning_row *row, wsm5_status *status,
                          wsm5_error *error);
/* Without the line's end. */
void wsm5_format_tuning_row(const tuning_row *row, char line[TUNING_LINE_SIZE]);

/* Reads the form 32x8, with both numbers at least 1. */
bool wsm5_parse_block(const char *text, block_size *block);
/* The same back end and name, in which spaces and letter case do not count. */
bool wsm5_is_row_of(const tuning_row *row, const char *architecture, const char *device);
/* That of the "opencl/VENDOR" which an architecture starts with, or else 0. */
size_t wsm5_vendor_length(const char *architecture);

/* False where the environment names neither the file nor a home. The file need not exist. */
bool wsm5_user_tuning_path(char path[TUNING_PATH_SIZE]);

/* data/tuning.txt, with a closing 0. */
extern const unsigned char wsm5_shipped_tuning[];
