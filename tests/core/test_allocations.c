/* Only the first call of a kind allocates. The linker sends the library's requests here. */
#include <stdatomic.h>

#include "tests/core/random_state.h"

static atomic_int requests;

#define COUNTED(type, name, parameters, arguments)                                                 \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters                                                                  \
    {                                                                                              \
        requests++;                                                                                \
        return __real_##name arguments;                                                            \
    }
/* NOLINTBEGIN(bugprone-reserved-identifier) */
COUNTED(void *, malloc, (size_t bytes), (bytes))
COUNTED(void *, calloc, (size_t count, size_t bytes), (count, bytes))
COUNTED(void *, realloc, (void *old, size_t bytes), (old, bytes))
COUNTED(void *, aligned_alloc, (size_t unit, size_t bytes), (unit, bytes))
COUNTED(int, posix_memalign, (void **to, size_t unit, size_t bytes), (to, unit, bytes))
/* NOLINTEND(bugprone-reserved-identifier) */

int main(int argc, char **argv)
{
    const wsm5_backend backend = backend_argument(argc, argv);
    FOR_EACH_SCHEME_AND_PRECISION (scheme, precision) {
        dataset data = random_state(
            scheme, &(random_grid){1, precision, .ni = 45, .nk = 20, .nj = 5, .dt = 30});
        wsm5_context *context = context_for(backend, scheme, threads_or_one(2));
        const int before = requests;
        step_dataset(context, &data);
        const int after_first = requests;
        const wsm5_state box = wsm5_tile_of(&data.state, 3, 17, 1, 3);
        REQUIRE_OK(wsm5_step(context, &box, 20, &error));
        REQUIRE_OK(wsm5_step(context, &data.state, 45, &error));
        CHECK(after_first > before && requests == after_first);
        wsm5_destroy(context);
        dataset_free(&data);
    }
    return checks_done();
}
