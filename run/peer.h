/* Somebody's own port, through the function of wsm5_peer.h. */
#pragma once

#include "wsm5_peer.h"

typedef struct peer {
    const char *path; /* borrowed */
    int (*step)(const wsm5_state *, const wsm5_constants *, wsm5_scheme, double);
} peer;

/* It stays loaded for good, since its own threads may outlive any call. */
wsm5_status peer_load(const char *path, peer *loaded, wsm5_error *error);

/* WSM5_UNAVAILABLE for what the peer says that it lacks. */
wsm5_status peer_step(const peer *port, const wsm5_state *state, const wsm5_constants *constants,
                      wsm5_scheme scheme, double dt, wsm5_error *error);
