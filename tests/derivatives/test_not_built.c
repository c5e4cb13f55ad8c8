/* A build without the part says so. */
#include "tests/derivatives/support.h"

int main(void)
{
    wsm5_context *context = context_for(WSM5_BACKEND_CPU, WSM5_SCHEME_WRF4, 1);
    dataset data = frontal_rain(WSM5_SCHEME_WRF4, WSM5_SINGLE), slopes = copy_of(&data);
    CHECK_REFUSED(wsm5_tangent(context, &data.state, &slopes.state, NULL, 60, &error),
                  WSM5_UNAVAILABLE, "built without derivatives");
    CHECK_REFUSED(wsm5_adjoint(context, &data.state, &slopes.state, NULL, 60, &error),
                  WSM5_UNAVAILABLE, "built without derivatives");
    CHECK(same_arrays(&data.state, &slopes.state));
    dataset_free(&data);
    dataset_free(&slopes);
    wsm5_destroy(context);
    return checks_done();
}
