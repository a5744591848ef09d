// The least that a host does for a shader: a few lines around its own text, and its uniforms.
#pragma once

#include "scenes.h"

#include <epoxy/gl.h>

// The locations of the uniforms that change, or -1.
typedef struct hosted_shader {
    GLint time, frame, date;
    bool has_sampler;
} hosted_shader;

// Makes it the context's program, or ends the process with the driver's message.
hosted_shader use_shader(const scene *s, const char *text);
void set_frame(const hosted_shader *shader, int index);
