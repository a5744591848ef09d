// The borders of what a picture covers, as closed chains of points.
#pragma once

#include "base/array.h"
#include "import/bitmap/coverage.h"

enum { LM_MAX_BORDER_STEPS = 1 << 22 };

// In pixels from the picture's lower left corner.
typedef struct lm_border_point {
    float x, y;
    float slack;    // how far a line or an arc may pass from it, which the fitting sets
    bool is_sharp;  // the border turns sharply near it, which the fitting also sets
    bool is_corner; // it is known to be a corner, of an aliased border
} lm_border_point;

// The inside is on its left.
typedef struct lm_border {
    size_t first, count;
    bool is_aliased; // so its points are known only to half a pixel
} lm_border;

// A zeroed one is empty.
typedef struct lm_borders {
    LM_ARRAY(lm_border_point) points;
    LM_ARRAY(lm_border) list;
    double blur;        // the usual width of an edge, which is at least a pixel
    size_t speck_count; // of borders that were left out
    double speck_area;  // each of those had less than this
} lm_borders;

// Fails with LIMN_ERROR_LIMIT past LM_MAX_BORDER_STEPS.
limn_status lm_find_borders(lm_coverage *coverage, lm_borders *borders);
void lm_borders_free(lm_borders *borders);
