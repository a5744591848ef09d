// Drawing a pass piece by piece, so that no picture is too large for the driver.
#pragma once

#include "gl/link.h"
#include "render/device.h"

// What one context draws into. Its OpenGL objects go when the context does.
typedef struct lm_gl_target {
    GLuint renderbuffer; // 0 until first used
    int width, height;
    uint32_t *pixels; // room for the renderbuffer's; from malloc
} lm_gl_target;

// A linked program, with its own uniforms sent.
typedef struct lm_gl_drawing {
    GLuint linked;
    lm_gl_limits limits;
    bool has_checked_loop;
} lm_gl_drawing;

// The context must be current, and is so during the calls to the pass's `progress`.
bool lm_gl_draw_pieces(lm_gl_target *target, const lm_gl_drawing *drawing, const lm_pass *pass,
                       limn_error *error);
