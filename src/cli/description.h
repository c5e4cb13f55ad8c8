/* A scheme's description for users, as text and as JSON. */
#pragma once

#include <stdio.h>

#include "wsm5.h"

void description_print(FILE *stream, wsm5_scheme scheme);
void description_write_json(FILE *stream, wsm5_scheme scheme);
