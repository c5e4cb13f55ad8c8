/* Colour scales. Lightness carries the size and blue against red the sign, so that they read the
 * same with any common colour blindness. */
#pragma once

#include <stdint.h>
#include <stdio.h>

typedef enum colour_scale { SEQUENTIAL, DIVERGING, ALARM, SCALE_COUNT } colour_scale;

typedef struct colour {
    uint8_t red, green, blue;
} colour;

/* The share runs from 0 to 1. */
colour colour_at(colour_scale scale, double share);

/* Once in a page: each scale as an SVG gradient with the id "scale0", "scale1" and so on. */
void write_gradients(FILE *out);
