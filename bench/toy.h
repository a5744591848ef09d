// A Shadertoy export on an OpenGL driver: each tab's own text, with buffers of 32-bit floats.
#pragma once

#include "host.h"
#include "passes/shadertoy_json.h"

typedef struct hosted_pass {
    hosted_shader shader;
    GLuint samplers[LM_TOY_CHANNELS];
    GLuint textures[2], framebuffers[2]; // a buffer's latest, and the one that it draws into next
} hosted_pass;

typedef struct hosted_toy {
    lm_toy toy;
    hosted_pass passes[LIMN_MAX_PASSES];
    GLuint keyboard, image; // the second is for every input that is neither that nor a buffer
} hosted_toy;

// The image goes to the framebuffer that is bound now. The texture `image` has all its levels.
void host_toy(hosted_toy *hosted, const scene *s, const char *text, GLuint image);
void draw_toy(hosted_toy *hosted, int index);
