// From a program to the code that draws its pixels.
#pragma once

#include "render/instance.h"

// The RGBA8 word for four floats.
lm_id lm_pack_pixel(lm_graph *graph, const lm_id color[4]);

// Code with one output, the pixel.
extern const lm_output_kind lm_picture_output;
// A float for each channel.
extern const lm_output_kind lm_floats_output;
// The same, and then the mask of the discarded pixels. The program must have `lower_discarding`.
extern const lm_output_kind lm_discarding_output;
// The whole picture as one layer: alpha, and then the colour.
extern const lm_output_kind lm_ink_output;
