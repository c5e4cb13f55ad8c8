#include "compare/report/picture.h"

#include <png.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/error.h"

static void write_base64(FILE *out, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t start = 0; start < size; start += 3) {
        const size_t count = size - start < 3 ? size - start : 3;
        uint32_t group = 0;
        for (size_t n = 0; n < count; n++)
            group |= (uint32_t)bytes[start + n] << (16 - 8 * n);
        for (size_t n = 0; n < 4; n++)
            fputc(n <= count ? digits[(group >> (18 - 6 * n)) & 63] : '=', out);
    }
}

wsm5_status pictures_available(wsm5_error *error)
{
    (void)error;
    return WSM5_OK;
}

wsm5_status write_picture_url(FILE *out, const picture *image, wsm5_error *error)
{
    colour palette[SHADES + 1] = {[NOT_FINITE_SHADE] = {0xff, 0xc4, 0x00}};
    for (int shade = 0; shade < SHADES; shade++)
        palette[shade] = colour_at(image->scale, shade / (SHADES - 1.0));
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = PNG_FORMAT_RGB_COLORMAP,
                     .colormap_entries = SHADES + 1};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    uint8_t *bytes = malloc(size);
    const bool made =
        bytes && png_image_write_to_memory(&png, bytes, &size, 0, image->shades, 0, palette);
    if (made) {
        fputs("data:image/png;base64,", out);
        write_base64(out, bytes, size);
    }
    free(bytes);
    return made ? WSM5_OK
                : wsm5_fail(error, WSM5_OUT_OF_MEMORY, "cannot make a picture for the report: %s",
                            *png.message ? png.message : "out of memory");
}
