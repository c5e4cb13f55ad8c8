/* A peer that calls our own library. PEER_FAULT makes it misbehave. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "wsm5_peer.h"

static int has_fault(const char *name)
{
    const char *fault = getenv("PEER_FAULT");
    return fault && strcmp(fault, name) == 0;
}

int wsm5_peer_step(const wsm5_state *state, const wsm5_constants *constants, wsm5_scheme scheme,
                   double dt)
{
    static int calls;
    if (scheme != WSM5_SCHEME_WRF4)
        return 1;
    if (has_fault("only-once") && calls++ > 0)
        return 0;
    if (has_fault("crash") && state->nk == 80)
        abort();
    if (has_fault("stop"))
        exit(0);
    if (has_fault("hang"))
        raise(SIGALRM); /* as the time limit would */
    if (has_fault("gives-up") && state->nk > 60)
        return -1;
    static double elapsed;
    dt = has_fault("saves-time") ? elapsed += dt : dt;
    wsm5_state stepped = *state;
    if (has_fault("no-radar"))
        stepped.refl_10cm = NULL;

    wsm5_config config = WSM5_CONFIG_INIT;
    config.threads = 1;
    wsm5_context *context = NULL;
    const int failed = wsm5_create(&config, &context, NULL) ||
                       wsm5_set_constants(context, constants, NULL) ||
                       wsm5_step(context, &stepped, has_fault("half-step") ? dt / 2 : dt, NULL);
    wsm5_destroy(context);
    for (int64_t i = 3; has_fault("jumps") && i < state->ni; i += 37) /* set 004's width */
        ((float *)state->th)[i] += 0.01f;
    if (has_fault("writes-input"))
        ((float *)state->delz)[1] = 0;
    if (has_fault("overruns"))
        ((float *)state->rain)[state->ni * state->nj] = 0;
    if (has_fault("underruns"))
        ((float *)state->qr)[-1] = 0;
    return failed;
}
