/* What Python calls besides the public interface: the readers, the writers and the agreement rule,
 * behind structs that python/wsm5/_library.py repeats. */
#pragma once

#include "cli/json.h"
#include "io/wrf_input.h"

/* An answer is text that starts with JSON. The caller frees it, also after a failure. */
typedef void answer_writer(FILE *out, const void *about);
wsm5_status give_answer(answer_writer *write, const void *about, char **answer, wsm5_error *error);

/* The fields, the back ends and each scheme's description. */
WSM5_API wsm5_status wsm5_py_tables(char **answer, wsm5_error *error);

/* Of a dimension's name, as the readers take it: 0 to 2 for i, j and k, or another number. */
WSM5_API int wsm5_py_axis_named(const char *name);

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

/* The result, the reference and the yardsticks, as paths or else as states. The lists may be NULL.
 */
WSM5_API wsm5_status wsm5_py_compare(int count, const char *const *paths,
                                     const wsm5_state *const *states, const char *tolerance,
                                     const char *only, const char *except, bool all, bool equal_nan,
                                     char **answer, wsm5_error *error);

/* Of two files, or with NULL paths of two states. The scheme may be NULL, and dt 0, for the
 * input's. */
WSM5_API wsm5_status wsm5_py_explain(const char *input_path, const char *result_path,
                                     const py_contents *input, const wsm5_state *result,
                                     const char *scheme, double dt, char **answer,
                                     wsm5_error *error);

/* The sums and the water budget of many steps of a dense state in host memory. Free it after a
 * failure too. */
typedef struct py_run py_run;
WSM5_API wsm5_status wsm5_py_run_open(const wsm5_state *state, wsm5_scheme scheme, int threads,
                                      py_run **run, wsm5_error *error);
/* Before and after a forcing, and after a step. */
WSM5_API void wsm5_py_run_weigh(py_run *run, const wsm5_state *state, bool is_after);
WSM5_API void wsm5_py_run_add(py_run *run, const wsm5_state *state, double dt, double denr);
/* Ends an interval, with an array for each of the variables. */
WSM5_API void wsm5_py_run_take(py_run *run, void *const *arrays);
WSM5_API wsm5_status wsm5_py_run_variables(const py_run *run, char **answer, wsm5_error *error);
WSM5_API wsm5_status wsm5_py_run_budget(py_run *run, const wsm5_state *state, double denr,
                                        char **answer, wsm5_error *error);
WSM5_API void wsm5_py_run_free(py_run *run);
