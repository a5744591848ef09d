// Reading a texture as a game's shader does.
#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>

// From 0 to 255. The centre of the top left texel is at (0.5, 0.5).
static inline double sample_channel(const uint8_t *texels, int width, double x, double y,
                                    int channel) {
    double column = floor(x - 0.5), row = floor(y - 0.5), u = x - 0.5 - column, v = y - 0.5 - row;
    const uint8_t *a = texels + 4 * ((ptrdiff_t)row * width + (ptrdiff_t)column) + channel,
                  *b = a + 4 * width;
    return (a[0] * (1 - u) + a[4] * u) * (1 - v) + (b[0] * (1 - u) + b[4] * u) * v;
}

static inline double sample_median(const uint8_t *texels, int width, double x, double y) {
    double red = sample_channel(texels, width, x, y, 0),
           green = sample_channel(texels, width, x, y, 1);
    return fmax(fmin(red, green), fmin(fmax(red, green), sample_channel(texels, width, x, y, 2)));
}
