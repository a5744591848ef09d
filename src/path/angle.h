// Trigonometry in doubles, to within a few units in the last place. The C library's last bits
// differ between processors, and these are the same on all of them, so a path's edges are too.
#pragma once

#include "base/plane.h"
#include "base/platform/compiler.h"

// The cosine and sine, as x and y.
LM_EXPORTED lm_vector lm_direction(double angle);
LM_EXPORTED double lm_tan(double angle);
double lm_atan(double slope);
