/* Where the other programs and the bundled cases lie, in a build or an installation. */
#pragma once

#include <limits.h>

#include "wsm5.h"

#define INSTALLED_DATA "share/wsm5"

typedef struct file_path {
    char text[PATH_MAX];
} file_path;

/* Empty if it would be too long, which no file is called. */
file_path path_in(const char *folder, const char *name);
file_path parent_of(file_path child);

/* The folder of this program, with links followed. */
wsm5_status find_programs(file_path *folder, wsm5_error *error);
wsm5_status find_bundled(const char *name, file_path *file, wsm5_error *error);
