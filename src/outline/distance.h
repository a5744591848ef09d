// An outline's true distance at many points.
#pragma once

#include "outline/batch.h"
#include "outline/outline.h"

// For 1 to LM_BATCH_POINTS finite points, in the range of a float.
void lm_outline_distances(const limn_outline *outline, const double *xs, const double *ys,
                          size_t count, float *distances);
