// What the kernels that blend and pack pixels are given.
#pragma once

#include <limn/scene.h>

// Colours as planes of floats: red, green, blue and straight alpha. Each row has room for whole
// vectors.
typedef struct lm_colors {
    float *first;
    ptrdiff_t plane, row; // floats from one to the next
    int width, rows;
    bool is_opaque; // every alpha is 1
} lm_colors;

// A blend mode beside limn_blend's, in which the ink replaces what is under it.
enum { LM_BLEND_COPY = LIMN_BLEND_SCREEN + 1 };

// What is blended: its coverage of each pixel, and then red, green and blue.
typedef struct lm_ink {
    const float *channels[4];
    unsigned varies; // a bit for each channel that is a plane, and not one number
    ptrdiff_t row;
    float opacity;
    int blend;
} lm_ink;

static inline bool lm_has_blue_first(limn_format format) {
    return format == LIMN_FORMAT_BGRA8 || format == LIMN_FORMAT_BGRA8_PREMULTIPLIED;
}

static inline bool lm_is_premultiplied(limn_format format) {
    return format == LIMN_FORMAT_RGBA8_PREMULTIPLIED || format == LIMN_FORMAT_BGRA8_PREMULTIPLIED;
}
