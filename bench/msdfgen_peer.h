// msdfgen's library behind a C interface. It is a module of its own, since the library is C++ and
// optional.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A point of the path, times the scale and plus the shift, is in texels from the lower left corner.
typedef struct peer_glyph {
    const char *path_data; // SVG's
    double scale, shift_x, shift_y, range;
    int width, height;
} peer_glyph;

typedef struct msdfgen_peer {
    const char *version;
    // Writes RGBA8, top row first, and returns the milliseconds that it took after reading the
    // path. `allows_overlaps` is the slower way that msdf-atlas-gen takes when it has no Skia.
    double (*bake)(const peer_glyph *glyph, bool allows_overlaps, uint8_t *pixels);
    // Writes 1 for each pixel that the curves enclose, at `zoom` pixels to a texel, top row first.
    void (*fill)(const peer_glyph *glyph, int zoom, uint8_t *mask);
} msdfgen_peer;
