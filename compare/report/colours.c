#include "compare/report/colours.h"

#include <math.h>

enum { STOPS = 9 };

static const uint32_t stops[SCALE_COUNT][STOPS] = {
    [SEQUENTIAL] = {0xfbfaea, 0xe2f0c0, 0xb0dfb6, 0x74c6ba, 0x42a8bf, 0x2a83b7, 0x2b5aa2, 0x273580,
                    0x14184a},
    [DIVERGING] = {0x0b3a70, 0x2670b4, 0x68a7d2, 0xbbd9ea, 0xf6f6f4, 0xf8cdb2, 0xe68c68, 0xbf4030,
                   0x75101c},
    [ALARM] = {0xeef1f5, 0xf3dfd6, 0xf6cab4, 0xf0ae8e, 0xe68c68, 0xd96c48, 0xc9502e, 0xb93a1c,
               0xa82a10}};

static uint8_t mix(uint32_t from, uint32_t to, int shift, double share)
{
    const double start = (from >> shift) & 0xff, end = (to >> shift) & 0xff;
    return (uint8_t)lround(start + share * (end - start));
}

colour colour_at(colour_scale scale, double share)
{
    const double position = fmax(0, fmin(share, 1)) * (STOPS - 1);
    const int stop = (int)fmin(position, STOPS - 2);
    const uint32_t from = stops[scale][stop], to = stops[scale][stop + 1];
    const double beyond = position - stop;
    return (colour){mix(from, to, 16, beyond), mix(from, to, 8, beyond), mix(from, to, 0, beyond)};
}

void write_gradients(FILE *out)
{
    fputs("<svg class=\"definitions\" aria-hidden=\"true\"><defs>", out);
    for (int scale = 0; scale < SCALE_COUNT; scale++) {
        fprintf(out, "<linearGradient id=\"scale%d\">", scale);
        for (int stop = 0; stop < STOPS; stop++)
            fprintf(out, "<stop offset=\"%g\" stop-color=\"#%06x\"/>", stop / (STOPS - 1.0),
                    (unsigned)stops[scale][stop]);
        fputs("</linearGradient>", out);
    }
    fputs("</defs></svg>\n", out);
}
