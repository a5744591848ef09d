// Rewriting an assembled shader so that a driver draws what the CPU does. Every line keeps its
// number. The result has no inputs, so one vertex shader serves, and these uniforms of its own:
//
//     vec4 limn_origin   where the piece being drawn lies in the picture
//     vec4 limn_offset   the sample's offset within its pixel
//     vec2 limn_size     of the picture
//     int  limn_limit    the loop steps allowed for one pixel, after which it is LM_GL_STUCK
//     bool limn_report   draw the line of the loop that was stopped, or 0: low byte in red
#pragma once

#include "glsl_in/dialect.h"

// Red in the low byte. A picture may hold this colour too, and limn_report tells the two apart.
#define LM_GL_STUCK 0x03fd01feu

typedef struct lm_gl_source {
    char *fragment, *vertex; // from malloc
    bool is_es, counts_steps;
} lm_gl_source;

bool lm_gl_rewrite(const char *assembled, lm_gl_source *source, limn_error *error);
void lm_gl_source_free(lm_gl_source *source);
