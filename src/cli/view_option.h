// The option --view: which part of a field a command looks at.
#pragma once

#include "cli/input.h"

#define LM_VIEW_HELP                                                                            \
    "the part of a field to show: a rectangle, the whole shape, or a drawing's page (default: " \
    "page for a drawing, or else -1,-1,1,1)"

// All zero if the option was not given.
typedef struct lm_view_option {
    bool is_given, fits, is_page;
    limn_bounds bounds;
    double clearance; // the least margin that `fit` leaves, in pixels
    float level;      // the field's value on the edge of the shape that `fit` shows
} lm_view_option;

lm_option_parser lm_parse_view;

// Fails if a view is given to an input that can have none. Works out what `page` stands for.
bool lm_view_check(lm_view_option *view, const lm_input *input, limn_error *error);

// The narrowest view whose centre is exactly this point.
limn_bounds lm_view_at_point(limn_vec2 point);

// Checks the view, and works out the bounds that `fit` stands for. With no view, it is the
// input's page.
bool lm_view_resolve(lm_view_option *view, const lm_input *input, const limn_frame *frame,
                     uint64_t max_steps, limn_error *error);

// If the error is that a shape is endless, adds what to do about it.
void lm_suggest_view(limn_error *error);
