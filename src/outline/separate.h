// Separating corners that touch.
#pragma once

#include "outline/tangles.h"

// `crossings` holds where the outline's pieces cross. Moves vertices by a small share of `thin`,
// and tells whether any moved. If so, the outline's tree and measures no longer fit its loops.
bool lm_separate_corners(limn_outline *outline, const lm_tangles *crossings, double thin);
