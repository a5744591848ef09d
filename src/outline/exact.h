// The outline behind a picture of a field's true distance, for `bake` and `render --exact`.
#pragma once

#include "query/nan.h"

#include <limn/outline.h>

typedef struct lm_exact_options {
    int threads;        // 0 for one on each core
    uint64_t max_steps; // as in limn_tracing
    lm_nan *nan;        // or NULL; gets a place as limn_outline_nan_place does, even for no outline
    float level;        // the field's value on the edge
} lm_exact_options;

// What the frame shows, in the field's coordinates: its view, or for a variable its pixels.
limn_bounds lm_exact_view(const limn_program *program, const limn_frame *frame);

// Traces enough of the field that the outline's distance is the shape's all over the picture.
// Distances of more than `reach` pixels, which may be INFINITY, need only stay above that.
// LIMN_ERROR_EMPTY means that the shape is nowhere within reach.
limn_outline *lm_exact_outline(const limn_program *program, const limn_frame *frame, double reach,
                               lm_exact_options options, limn_error *error);

// A program that draws that distance, under lm_exact_view and with no values.
limn_program *lm_exact_program(const limn_program *program, const limn_frame *frame,
                               limn_style style, lm_exact_options options, limn_error *error);
