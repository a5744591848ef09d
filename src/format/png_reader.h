// Reading a PNG of any colour type and depth.
#pragma once

#include <limn/limn.h>

typedef struct lm_image {
    uint8_t *pixels; // RGBA8 rows, top first, from malloc
    int width, height;
    double dpi_x, dpi_y; // 0 if the file does not say
} lm_image;

// `use` is what a message calls the image, such as "a texture". Whatever the result, free `pixels`.
bool lm_read_png(const char *path, const char *use, lm_image *image, limn_error *error);
