/* The frame of a port, for `./runit --peer`; docs/porting.md goes through it. */
#include <wsm5_peer.h>

/* Your own physics goes here. Ours stands in for it, with a slip in the riming of snow. */
static int my_wsm5(const wsm5_state *state, const wsm5_constants *constants, double dt)
{
    const double slip = 1.02;
    wsm5_context *context = NULL;
    const int failed =
        wsm5_create(NULL, &context, NULL) || wsm5_set_constants(context, constants, NULL) ||
        wsm5_scale_process(context, "psacw", slip, NULL) || wsm5_step(context, state, dt, NULL);
    wsm5_destroy(context);
    return failed;
}

int wsm5_peer_step(const wsm5_state *state, const wsm5_constants *constants, wsm5_scheme scheme,
                   double dt)
{
    if (scheme != WSM5_SCHEME_WRF4 || state->refl_10cm)
        return 1; /* what the port lacks is skipped */
    return my_wsm5(state, constants, dt);
}
