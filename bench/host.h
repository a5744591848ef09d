// The least that a host does for a shader: a few lines around its own text, and its uniforms.
#pragma once

#include "scenes.h"

#include <epoxy/gl.h>

typedef struct hosted_shader {
    GLuint program;
    GLint time, frame, date; // the locations of the uniforms that change, or -1
    bool has_sampler;
} hosted_shader;

// Makes it the context's program, or ends the process with the driver's message.
hosted_shader use_shader(const scene *s, const char *text);
// The same for one tab of a Shadertoy. A buffer keeps its alpha.
hosted_shader use_tab(const scene *s, const char *common, const char *code, bool is_buffer);
void set_frame(const hosted_shader *shader, int index);

const char *skip_byte_order_mark(const char *text);
