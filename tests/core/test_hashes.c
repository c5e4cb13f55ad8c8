/* Every back end must reproduce hashes.txt. With "print" last, prints that file's lines instead. */
#include <inttypes.h>

#include "base/words.h"
#include "io/snapshot_layout.h"
#include "tests/core/cases.h"
#include "tests/core/random_state.h"

/* FNV-1a over the arrays that a step writes. */
static uint64_t hash_of(const wsm5_state *state)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (dataset_kind kind = DATASET_OUTPUT; kind <= DATASET_DIAGNOSTICS; kind++) {
        const snapshot_form form = snapshot_form_for(kind, state);
        FOR_EACH_LISTED (field, form.records) {
            const unsigned char *bytes = wsm5_field(state, field);
            for (size_t n = 0; bytes && n < array_bytes(state, field); n++)
                hash = (hash ^ bytes[n]) * 0x100000001b3;
        }
    }
    return hash;
}

static const char *stored_hashes(void)
{
    static char text[32768];
    char path[4096];
    snprintf(path, sizeof path, "%s/tests/core/hashes.txt", getenv("WSM5_SOURCE"));
    FILE *file = fopen(path, "r");
    REQUIRE(file && fread(text, 1, sizeof text - 1, file) > 0, "cannot read %s", path);
    fclose(file);
    return text;
}

/* Prints where nothing is stored. Frees the input. */
static void check_hash(const char *stored, const char *name, wsm5_backend backend,
                       wsm5_scheme scheme, dataset input)
{
    add_diagnostics(&input, scheme);
    dataset result = stepped_by(backend, scheme, &input);
    char line[128];
    snprintf(line, sizeof line, "%016" PRIx64 " %s %s %s", hash_of(&result.state),
             wsm5_scheme_name(scheme), precision_name(input.state.precision), name);
    if (stored)
        CHECK_THAT(strstr(stored, line), "hashes.txt lacks: %s", line);
    else
        puts(line);
    dataset_free(&input);
    dataset_free(&result);
}

int main(int argc, char **argv)
{
    const wsm5_backend backend = backend_argument(argc, argv);
    const bool real = real_states_argument(argc, argv);
    const char *stored = strcmp(argv[argc - 1], "print") == 0 ? NULL : stored_hashes();
    FOR_EACH_SCHEME_AND_PRECISION (scheme, precision) {
        FOR_EACH_CASE (known, scheme, real)
            check_hash(stored, known->name, backend, scheme,
                       read_case(known, "in", scheme, precision));
        if (!real) {
            const random_grid grid = {
                .seed = 1, .precision = precision, .ni = 500, .nk = 24, .nj = 2, .dt = 200};
            check_hash(stored, "random", backend, scheme, random_state(scheme, &grid));
        }
    }
    return stored ? checks_done() : EXIT_SUCCESS;
}
