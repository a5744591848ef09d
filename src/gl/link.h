// Writing a program's shader, and having the driver compile and link it.
#pragma once

#include "glsl_out/writer.h"

#include <epoxy/gl.h>

// The shader has these uniforms besides those of LM_HOST_LIMN:
//
//     vec2 limn_origin   where the piece being drawn lies in the picture
//     vec2 limn_offset   the sample's offset within its pixel
//     bool limn_report   draw a report in place of the colour
//
// A pixel whose loop was stopped has this colour, with red in the low byte. A picture may hold it
// too, and limn_report tells the two apart.
#define LM_GL_STUCK 0x03fd01feu

// A report is 0, or the line of the loop that was stopped and a bit for the limit that it passed.
// Its low byte is in red.
enum { LM_GL_LINE_BITS = 0xffffff, LM_GL_PAST_ITERATIONS = 1 << 24, LM_GL_PAST_STEPS = 1 << 30 };

// For one pixel.
typedef struct lm_gl_limits {
    int max_steps;      // in loops that may never end
    int max_iterations; // in all loops; 0 if the driver has no such limit
} lm_gl_limits;

// In the current context. Returns 0 on failure. The vertex shader's one attribute is at location 0.
// Call lm_written_free whatever happens.
GLuint lm_gl_link(const limn_program *program, lm_gl_limits limits, lm_written *written,
                  limn_error *error);
