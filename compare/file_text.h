/* A comparison of files in words, and as JSON. */
#pragma once

#include "compare/file_comparison.h"

/* Such as "output snapshot, single precision". */
phrase file_phrase(const side *file);
phrase grid_phrase(const wsm5_comparison *comparison);
/* The file in a folder, the index, and the date where a file has one. */
phrase time_phrase(const time_comparison *at);
/* The verdict over all times, and what was left out, in one sentence. */
phrase overall_phrase(const file_comparison *compared);

/* Which files a folder lacks, and where to go next. Returns how many sentences there are. */
enum { MOST_OVERALL_CAUSES = 3 };
int overall_causes(const file_comparison *compared, phrase causes[MOST_OVERALL_CAUSES]);

/* What a reader must know to trust the verdict. Returns how many sentences there are. */
enum { MOST_FILE_NOTES = SIDES * MAX_NOTES + NOT_READ + 3 };
int file_notes(const file_comparison *compared, phrase notes[MOST_FILE_NOTES]);

/* The table and the verdicts; the first function also says what was compared. */
void file_comparison_print(const file_comparison *compared, FILE *out);
void file_comparison_print_findings(const file_comparison *compared, FILE *out);
void file_comparison_write_json(const file_comparison *compared, FILE *out);
