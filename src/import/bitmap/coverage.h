// From ink to the share of each pixel that the shape covers.
#pragma once

#include "import/bitmap/ink.h"

// The planes are of one size.
typedef struct lm_coverage {
    lm_plane ink;
    lm_plane shares; // 255 is all of a pixel
    lm_plane scratch;
    lm_ink_scale scale;
    bool is_noisy; // as a scan or a photo is
} lm_coverage;

// Fills in `shares` and `is_noisy` from the ink. False if no ink stands out from the paper.
bool lm_find_coverage(lm_coverage *coverage);
