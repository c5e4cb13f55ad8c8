/* The cases that have references from WRF's own code. */
#ifndef WSM5_TESTS_CASES_H
#define WSM5_TESTS_CASES_H

#include <unistd.h>

#include "tests/core/support.h"

typedef enum case_group { SETS, EDGES, REAL_STATES } case_group;

typedef struct known_case {
    case_group group;
    const char *name;
} known_case;

static const known_case known_cases[] = {
    {SETS, "001"},
    {SETS, "002"},
    {SETS, "003"},
    {SETS, "004"},
    {SETS, "005"},
    {SETS, "006"},
    {SETS, "007"},
    {SETS, "008"},
    {SETS, "009"},
    {SETS, "010"},
    {EDGES, "extremes"},
    {EDGES, "odd_constants"},
    {EDGES, "one_column"},
    {EDGES, "scatter_a"},
    {EDGES, "scatter_b"},
    {EDGES, "substeps"},
    {EDGES, "tall"},
    {EDGES, "three_levels"},
    {REAL_STATES, "katrina"},
    {REAL_STATES, "queensland"},
    {REAL_STATES, "tibet"},
    {REAL_STATES, "winter"},
};

/* The bundled cases, or else the real states. */
#define FOR_EACH_CASE(known, real)                                                                 \
    for (const known_case *(known) = known_cases;                                                  \
         (known) < known_cases + sizeof known_cases / sizeof *known_cases; (known)++)              \
        if (((known)->group == REAL_STATES) == (real))

/* Whether the second argument asks for the real states; the test skips where they are absent. */
static inline bool real_states_argument(int argc, char **argv)
{
    if (argc < 3 || strcmp(argv[2], "real") != 0)
        return false;
    const char *folder = getenv("WSM5_REAL_CASES");
    if (!folder || access(folder, R_OK) != 0)
        skip_test("the real WRF states are not here");
    return true;
}

/* `kind` is "in", "out" or "diag". */
static inline dataset read_case(const known_case *known, const char *kind, wsm5_scheme scheme,
                                wsm5_precision precision)
{
    char name[128];
    const char *top = known->group == EDGES ? "edge" : ".";
    const char *folder = strcmp(kind, "in") == 0 ? "." : wsm5_scheme_name(scheme);
    if (known->group == SETS)
        snprintf(name, sizeof name, "%s/wsm5_%s_%s", folder, kind, known->name);
    else
        snprintf(name, sizeof name, "%s/%s/%s_%s", top, folder, known->name, kind);
    return read_file(known->group == REAL_STATES ? "WSM5_REAL_CASES" : "WSM5_DATA", name,
                     precision);
}

#endif
