// Drawing a request piece by piece, so that no picture is too large for the driver.
#pragma once

#include "gl/link.h"
#include "render/device.h"

typedef struct lm_gl_scratch {
    GLuint renderbuffer; // 0 until first used
    int width, height;
} lm_gl_scratch;

// What one context draws into. Its OpenGL objects go when the context does.
typedef struct lm_gl_target {
    bool has_objects;
    lm_gl_scratch scratch[2]; // of bytes, and of floats
    lm_word *pixels;          // room for one piece; from malloc
    size_t size;              // of that, in bytes
} lm_gl_target;

// A linked program, with its own uniforms sent.
typedef struct lm_gl_program {
    GLuint linked;
    lm_gl_limits limits;
    bool has_checked_loop;
} lm_gl_program;

// The context must be current, and is so during the calls to the request's `progress`. `buffer` is
// the driver's copy of the request's buffer, or 0.
bool lm_gl_draw_pieces(lm_gl_target *target, const lm_gl_program *program,
                       const lm_draw_request *request, GLuint buffer, limn_error *error);
