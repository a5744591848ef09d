// Drawing a bare field in one of the styles of <limn/style.glsl>.
#pragma once

#include "base/platform/compiler.h"
#include "spirv/spirv.h"

// The library's function for a style: vec4 NAME(float d, float stride, float span, float pixel).
// NULL if there is no such style.
LM_EXPORTED const char *lm_style_function(limn_style style);

// A field over a picture's pixels.
typedef struct lm_styled {
    lm_id field;
    lm_id span, pixel;  // as the style's function takes them; the node 0 where they are not known
    bool is_continuous; // false if that is not known
} lm_styled;

// `view_slot` is where the program's view starts among the uniform words.
lm_styled lm_styled_in_view(lm_graph *graph, lm_id field, uint32_t view_slot);

// `machine` runs the library, and builds `graph`.
void lm_call_style(lm_machine *machine, lm_graph *graph, limn_style style, lm_styled styled,
                   lm_id color[4]);
