/* Files that are written whole or not at all: under a temporary name, then renamed. A device or a
 * pipe is written directly, and a symbolic link keeps pointing at the new file. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "base/files_read.h"
#include "wsm5.h"

/* A zeroed one is closed. */
typedef struct output_file {
    FILE *stream;    /* write here, and leave the checking to output_commit */
    char *name;      /* as the user gave it */
    char *target;    /* the same, with links followed */
    char *temporary; /* for libraries that open by name; NULL for a device or a pipe */
    bool is_update;
} output_file;

/* It refuses a file that the program has noted as read, and so does output_finish. */
wsm5_status output_open(const char *path, output_file *output, wsm5_error *error);
/* For a file that is read in order to be written anew. */
wsm5_status output_open_update(const char *path, output_file *output, wsm5_error *error);
/* Brings all that was written to the disk. */
wsm5_status output_flush(output_file *output, wsm5_error *error);
/* Also closes the stream. For several files that belong together: finish all, then commit all. */
wsm5_status output_finish(output_file *output, wsm5_error *error);
/* Finishes the file and gives it its name. It is closed afterwards, also on failure. */
wsm5_status output_commit(output_file *output, wsm5_error *error);
/* Does nothing to one that is closed. */
void output_discard(output_file *output);
/* Commits it after writing that went well, and otherwise discards it and passes `written` on. */
wsm5_status output_close(output_file *output, wsm5_status written, wsm5_error *error);

/* Whether two paths name one regular file, through any links, or would once it is made. */
bool same_file(const char *one, const char *other);
/* Fails where writing `output` would replace `input`. Either may be NULL. */
wsm5_status output_spares_input(const char *output, const char *input, wsm5_error *error);
/* The same for every file that is noted as read. */
wsm5_status output_spares_reads(const char *path, wsm5_error *error);

/* For programs, not libraries: removes temporary files when a signal ends the process, and makes
 * a limit on file size an error of the write. */
void output_guard_against_signals(void);
/* What else is done then, or NULL. */
extern void (*volatile output_on_ending)(void);
