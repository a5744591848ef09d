// Parting corners that touch.
#pragma once

#include "outline/outline.h"

// Moves vertices by a small share of `thin`, and tells whether any moved. If so, the outline's
// tree and measures no longer fit its loops.
bool lm_separate_corners(limn_outline *outline, double thin);
