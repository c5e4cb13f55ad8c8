#pragma once

#include "base/fields.h"

/* wsm5_check for a part of a larger grid, whose first cell has these indices in messages. */
wsm5_status wsm5_check_part(wsm5_context *context, const wsm5_state *state, double dt,
                            cell_place first, wsm5_error *error);
