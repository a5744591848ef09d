// A drawing (an SVG file or a bitmap) as a command's input. It is a shape, so no GLSL is compiled.
#pragma once

#include "cli/input.h"

// Fills in the input's program, page and unit from `name`, which may end with "#id".
bool lm_load_artwork(lm_input *input, const char *name, const lm_shared_options *options,
                     limn_error *error);

// The same from standard input, of which the first `count` bytes have been read.
bool lm_load_piped_artwork(lm_input *input, const char *bytes, size_t count,
                           const lm_shared_options *options, limn_error *error);
