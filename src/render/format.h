// The sizes of the public pixel formats.
#pragma once

#include "base/error.h"

static inline size_t lm_pixel_bytes(limn_format format) { return (size_t)4 << format; }

static inline bool lm_check_format(limn_format format, limn_error *error) {
    return (unsigned)format <= LIMN_FORMAT_RGBA32F ||
           lm_fail(error, LIMN_ERROR_ARGUMENT, "the pixel format is not one that limn knows");
}
