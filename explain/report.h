/* An explanation as one HTML page. */
#pragma once

#include "explain/from_files.h"

wsm5_status explanation_write_report(const explain_request *request, const subject *asked,
                                     const explanation *answer, FILE *out, wsm5_error *error);
