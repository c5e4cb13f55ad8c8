/* What a shared library exports so that `runit --peer` can test it, and `wsm5_bench --peer` time
 * it. */
#ifndef WSM5_PEER_H
#define WSM5_PEER_H

#include "wsm5.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Advances the state by dt seconds, in place. The arrays are in host memory and dense: i fastest,
 * then k, then j. The four diagnostics are NULL unless they are wanted. Returns 0, or any other
 * number if the library lacks this scheme, this precision or the diagnostics. */
WSM5_API int wsm5_peer_step(const wsm5_state *state, const wsm5_constants *constants,
                            wsm5_scheme scheme, double dt);

#ifdef __cplusplus
}
#endif

#endif
