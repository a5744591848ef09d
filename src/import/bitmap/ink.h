// How much ink each pixel of a picture holds: its opacity, or how much darker than the paper it is.
#pragma once

#include "format/image.h"

enum { LM_PLANE_MARGIN = 3 };

// One byte for each pixel, with the bottom row first and a margin of zeros all round.
typedef struct lm_plane {
    uint8_t *memory; // from malloc
    int width, height;
    ptrdiff_t stride;
} lm_plane;

// All zero. Its `memory` is NULL if that runs out.
lm_plane lm_plane_create(int width, int height);

static inline uint8_t *lm_plane_row(const lm_plane *plane, int y) {
    return plane->memory + (y + LM_PLANE_MARGIN) * plane->stride + LM_PLANE_MARGIN;
}

typedef struct lm_ink_scale {
    bool is_opacity; // and not darkness
    int paper;       // the value for no ink
} lm_ink_scale;

// Fills in a plane of the image's size.
lm_ink_scale lm_find_ink(const lm_image *image, bool is_opacity, lm_plane *ink);
