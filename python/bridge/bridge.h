/* What Python calls besides the public interface: the readers, the writers and the agreement rule,
 * behind structs that python/wsm5/_library.py repeats. */
#pragma once

#include "compare/compare.h"
#include "explain/explain.h"
#include "io/wrf_input.h"

/* The fields, the back ends and each scheme's description, as JSON that the caller frees. */
WSM5_API char *wsm5_py_tables(void);

/* Counts from 0, and gives NULL past the end. */
WSM5_API const char *wsm5_py_note(const dataset *data, int index);

typedef struct py_contents {
    wsm5_state state;
    double dt;
    wsm5_constants constants;
    const char *source; /* the file that it was read from, or NULL; the rest is about that file */
    const void *carried;
    size_t carried_size;
    grid_bounds bounds;
    int64_t time_count;
    const char *scale, *set; /* as in a dataset */
} py_contents;

/* The contents point into the new dataset, which wsm5_py_free ends. What is carried outlives it,
 * since copies of the state keep that too. */
WSM5_API wsm5_status wsm5_py_read(const char *path, int64_t time, wsm5_scheme scheme, bool convert,
                                  wsm5_precision precision, dataset **data, py_contents *contents,
                                  wsm5_error *error);
/* Finds the axes, and the roles: for each variable 0 if an input leaves it alone, or else one of
 * these. Then the caller gives one time's data to those that have a role. */
enum { PY_KEPT = 1, PY_THETA, PY_FOLDED, PY_BUCKETS };
WSM5_API wsm5_status wsm5_py_choose(variable_set *set, wsm5_scheme scheme, int *roles,
                                    wsm5_error *error);
WSM5_API wsm5_status wsm5_py_from_wrf(const variable_set *set, wsm5_scheme scheme, dataset **data,
                                      py_contents *contents, wsm5_error *error);
WSM5_API void wsm5_py_free(dataset *data);
WSM5_API void wsm5_py_free_memory(void *memory);

WSM5_API wsm5_status wsm5_py_write(const char *path, dataset_kind kind, const py_contents *contents,
                                   wsm5_error *error);
/* As the variable of this name holds it. */
WSM5_API void wsm5_py_to_wrf(const wsm5_state *state, field_id field, const char *name,
                             void *stored);

typedef struct py_field_comparison {
    char name[sizeof(field_comparison){0}.name];
    bool in_both, identical;
    double digits, largest_error, drift;
    int64_t worst_cell[3]; /* i, k, j */
    int64_t columns_off;
} py_field_comparison;

/* The caller frees the last two, also after a failure. */
typedef struct py_comparison {
    const char *verdict;
    bool passed;
    int64_t columns_off;
    double drift;
    int field_count;
    py_field_comparison *fields;
    char *table;
} py_comparison;

/* The result, the reference and the yardsticks, as paths or else as states. The lists may be NULL.
 */
WSM5_API wsm5_status wsm5_py_compare(int count, const char *const *paths,
                                     const wsm5_state *const *states, const char *tolerance,
                                     const char *only, const char *except, bool all, bool equal_nan,
                                     py_comparison *summary, wsm5_error *error);

typedef struct py_suspect {
    const char *name, *rival; /* the second may be NULL */
    double factor, match;
} py_suspect;

typedef struct py_explanation {
    const char *finding;
    int64_t columns;
    int suspect_count;
    py_suspect suspects[MOST_SUSPECTS];
    char headline[sizeof(explanation){0}.headline], detail[sizeof(explanation){0}.detail];
} py_explanation;

/* Of two files, or with NULL paths of two states. The scheme may be NULL, and dt 0, for the
 * input's. */
WSM5_API wsm5_status wsm5_py_explain(const char *input_path, const char *result_path,
                                     const py_contents *input, const wsm5_state *result,
                                     const char *scheme, double dt, py_explanation *summary,
                                     wsm5_error *error);
