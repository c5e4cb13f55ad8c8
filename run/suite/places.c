#include "run/suite/places.h"

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "io/output_file.h"

static wsm5_status make_temporary_folder(const char *pattern, file_path *folder, wsm5_error *error)
{
    const char *chosen = getenv("TMPDIR");
    const char *parent = chosen && *chosen ? chosen : "/tmp";
    *folder = path_in(parent, pattern);
    if (!mkdtemp(folder->text))
        return wsm5_fail(error, WSM5_BAD_FILE, "cannot make a folder in %s: %s; set TMPDIR", parent,
                         strerror(errno));
    return WSM5_OK;
}

static bool lies_in(const char *folder, const file_path *outer)
{
    const size_t length = strlen(outer->text);
    return strncmp(folder, outer->text, length) == 0 &&
           (folder[length] == '\0' || folder[length] == '/');
}

/* The prefix may be the user's home, so only the folders that we install into count. */
static bool in_installation(const char *folder, const file_path *programs)
{
    const file_path prefix = parent_of(*programs);
    if (access(path_in(prefix.text, INSTALLED_DATA "/suite.txt").text, F_OK) != 0)
        return false;
    const char *home = getenv("HOME");
    if (strcmp(folder, prefix.text) == 0)
        return !home || strcmp(folder, home) != 0;
    static const char *const parts[] = {"bin", "include", "lib", "lib64", "share"};
    for (size_t n = 0; n < sizeof parts / sizeof *parts; n++) {
        const file_path part = path_in(prefix.text, parts[n]);
        if (lies_in(folder, &part))
            return true;
    }
    return false;
}

wsm5_status default_report_path(const file_path *programs, file_path *report, wsm5_error *error)
{
    file_path folder;
    if (!realpath(".", folder.text) || access(".", W_OK) != 0 ||
        in_installation(folder.text, programs))
        WSM5_TRY(make_temporary_folder("wsm5_report.XXXXXX", &folder, error));
    *report = path_in(folder.text, "wsm5_report.html");
    return WSM5_OK;
}

/* Static, for the signal handler. */
static struct {
    file_path folder, files[SCRATCH_FILES];
} scratch;

static void remove_after_driver(void)
{
    wait(NULL); /* it may still be writing there */
    scratch_remove();
}

wsm5_status scratch_create(wsm5_error *error)
{
    static const char *const names[SCRATCH_FILES] = {"cpu_out", "cpu_out.nc", "cpu_diag",
                                                     "gpu_out", "gpu_out.nc", "gpu_diag",
                                                     "summary", "messages",   "figures"};
    WSM5_TRY(make_temporary_folder("wsm5_runit.XXXXXX", &scratch.folder, error));
    for (int file = 0; file < SCRATCH_FILES; file++)
        scratch.files[file] = path_in(scratch.folder.text, names[file]);
    output_on_ending = remove_after_driver;
    return WSM5_OK;
}

const char *scratch_path(scratch_file file)
{
    return scratch.files[file].text;
}

void scratch_empty(void)
{
    for (int file = 0; file < SCRATCH_FILES; file++)
        unlink(scratch.files[file].text);
}

void scratch_remove(void)
{
    scratch_empty();
    rmdir(scratch.folder.text);
}
