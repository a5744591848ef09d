// Finding where a field is NaN. NaN counts as outside, so it can hide a part of a shape.
#pragma once

#include "query/sampler.h"

// A zeroed one says that none was found.
typedef struct lm_nan {
    bool is_found;
    limn_vec2 place;
} lm_nan;

// Looks on a grid over `box` for an area where the tape's output is NaN or equals `marker`, and
// picks the place nearest to the middle. Lone points and lines, such as the centre of a
// normalize(), do not count. It leaves `nan` alone if there is none. False when memory runs out.
// Denormals must be flushed.
bool lm_find_nan_area(lm_field_sampler *sampler, lm_tape tape, float marker, limn_bounds box,
                      lm_nan *nan);

// Sets `nan` if the output at `place` depends on a root, logarithm or inverse sine of a number
// outside its domain, even though a max or a comparison then dropped the NaN. False when memory
// runs out. Denormals must be flushed.
bool lm_find_dropped_nan(lm_field_sampler *sampler, lm_tape tape, limn_vec2 place, lm_nan *nan);

// Adds the place, if there is one, to the message of an error, which may be NULL.
void lm_blame_nan(limn_error *error, lm_nan nan);
