// The option --size: pixels, or lengths that --dpi turns into pixels.
#pragma once

#include "cli/options.h"

typedef struct lm_size {
    int width, height;
} lm_size;

// As it was typed. All zero if it was not.
typedef struct lm_size_option {
    double width, height;
    bool is_physical; // the sides are inches
} lm_size_option;

lm_option_parser lm_parse_size; // to an lm_size_option

// `dpi` is 0 if it was not given.
bool lm_size_in_pixels(lm_size_option given, double dpi, lm_size *size, limn_error *error);
