// The paths that a field measures from, and where they lie in it.
#pragma once

#include "outline/outline.h"
#include "path/path.h"

typedef struct lm_placed_path {
    const limn_path *path; // which the program owns
    limn_matrix matrix;    // from the path's coordinates to the field's; it keeps circles round
} lm_placed_path;

typedef LM_ARRAY(lm_placed_path) lm_placed_paths;

// Lists the paths that are only moved, turned, mirrored or evenly scaled. `is_bare` tells that the
// field is a positive multiple of the distance to one of them. The frame is from lm_frame_read.
bool lm_find_placed_paths(const limn_program *program, const limn_frame *frame,
                          lm_placed_paths *paths, bool *is_bare, limn_error *error);

// If the field is a bare path, `outline` gets its edges, each as one piece. Otherwise it gets NULL.
bool lm_outline_of_bare_path(const limn_program *program, const limn_frame *frame,
                             limn_outline **outline, limn_error *error);

// Whether an outline of the field at `level` lacks a part of a path within the frame's view, if it
// has one. If so, `place` gets a point of it, in the outline's units.
bool lm_find_lost_part(const limn_program *program, const limn_frame *frame,
                       const limn_outline *outline, double level, lm_vector *place);
