// The programs that run shaders, how each is told from a shader's text, and how they differ.
#pragma once

#include "base/error.h"
#include "glsl_in/token.h"

typedef struct lm_shader_host {
    const char *name;
    limn_filter filter; // these three are of a picture that is loaded with no options
    limn_wrap wrap;
    bool flips;
} lm_shader_host;

// The host called `name`, or with a NULL name, the one that the tokens show.
const lm_shader_host *lm_host_find(const char *name, const lm_tokens *tokens, limn_error *error);

limn_texture_options lm_host_texture_options(const lm_shader_host *host);
