// The outline around where a field is at most a level, within a rectangle.
#pragma once

#include "base/work.h"
#include "outline/outline.h"

typedef struct lm_contour_request {
    const limn_program *program;
    const limn_frame *frame; // from lm_frame_read
    float level;
    limn_bounds clip;
    double thin;       // gaps and slivers under this width vanish
    double error;      // how far the outline may stray; less than `thin`
    bool carries_tips; // to their ends, in the true distance
    lm_phase phase;
    uint64_t max_steps; // as in limn_engine_options
    double scale;       // from the field's units to those of messages; 0 is 1
    lm_nan nan;         // one that is known already; lm_contour sets it if it finds one
} lm_contour_request;

// The least `thin` that floats allow within a rectangle.
double lm_finest_tolerance(limn_bounds clip);

// Its measures have a scale of 1, and `thin` as the tolerance. It may fail with LIMN_ERROR_EMPTY.
limn_outline *lm_contour(lm_contour_request *request, limn_error *error);
// The same for a level of an outline's true distance. The request's program and frame are not used.
limn_outline *lm_contour_distance(const limn_outline *source, lm_contour_request request,
                                  limn_error *error);
