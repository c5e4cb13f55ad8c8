/* The files that a program has read or will read, so that it can refuse to write over them. */
#pragma once

#include <stdbool.h>

/* For programs. A library's host may well rewrite what it read long ago, so there none is noted. */
void wsm5_watch_reads(void);

/* The path may be NULL. */
void wsm5_note_read(const char *path);

/* The first that `is_same` as this path, or NULL. */
const char *wsm5_find_read(const char *path, bool (*is_same)(const char *, const char *));
