// An atlas's inputs as icons.
#pragma once

#include "cli/view_option.h"

typedef struct lm_icon_options {
    lm_shared_options shared;
    lm_view_option view;
    const char *const *outputs; // the files to be written, which must not be inputs; ends with NULL
} lm_icon_options;

// Adds the icons of an operand such as "logo.svg" or "shapes.glsl#star,moon", or for NULL that of
// -e.
bool lm_add_icons(limn_atlas *atlas, const char *operand, const lm_icon_options *options,
                  limn_error *error);
