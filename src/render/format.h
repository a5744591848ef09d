// The public pixel formats, one pixel at a time. eval/kernel/pack.h does the same for tiles.
#pragma once

#include "base/error.h"

static inline size_t lm_pixel_bytes(limn_format format) {
    return format == LIMN_FORMAT_A8        ? 1
           : format == LIMN_FORMAT_RGBA16  ? 8
           : format == LIMN_FORMAT_RGBA32F ? 16
                                           : 4;
}

static inline bool lm_has_byte_channels(limn_format format) { return lm_pixel_bytes(format) <= 4; }

static inline bool lm_check_format(limn_format format, limn_error *error) {
    return (unsigned)format <= LIMN_FORMAT_A8 ||
           lm_fail(error, LIMN_ERROR_ARGUMENT, "the pixel format is not one that limn knows");
}

static inline float lm_saturate(float value) { return value > 0 ? value < 1 ? value : 1 : 0; }

// The colour has straight alpha.
void lm_read_pixel(const uint8_t *from, limn_format format, float color[4]);
void lm_write_pixel(const float color[4], limn_format format, uint8_t *to);
