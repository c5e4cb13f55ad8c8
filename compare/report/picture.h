/* A picture inside the page, as a PNG in a data URL. */
#pragma once

#include "compare/report/colours.h"
#include "wsm5.h"

/* An odd count gives zero the very middle of a diverging scale. Beyond the shades lies yellow. */
enum { SHADES = 65, NOT_FINITE_SHADE = SHADES };

typedef struct picture {
    int width, height;
    const uint8_t *shades; /* row by row from the top */
    colour_scale scale;
} picture;

/* WSM5_UNAVAILABLE in a build without libpng. */
wsm5_status pictures_available(wsm5_error *error);
wsm5_status write_picture_url(FILE *out, const picture *image, wsm5_error *error);
