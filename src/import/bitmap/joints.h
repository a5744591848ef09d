// Joining the stretches of a border into a closed contour.
#pragma once

#include "import/bitmap/stretches.h"

#include <limn/path.h>

// Its corners stay on the picture, whose upper right corner is at `size`.
void lm_draw_stretches(const lm_stretches *stretches, lm_vector size, limn_pen *pen);
