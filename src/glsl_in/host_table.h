// The programs that run shaders, how each is detected from a shader's text, and how they differ.
#pragma once

#include "base/error.h"
#include "glsl_in/token.h"
#include "spirv/spirv.h"

// A shader can name its own host, as in "#define LIMN_HOST p5".
#define LM_HOST_MACRO "LIMN_HOST"

typedef struct lm_shader_host {
    const char *name;
    limn_filter filter; // these three are of a picture that is loaded with no options
    limn_wrap wrap;
    bool flips;
    lm_quad quad;
    const char *inputs, *uniforms; // declaring one of these selects the host; or NULL
} lm_shader_host;

// The host called `name`, or with a NULL name, the one detected from the tokens. They are those of
// a whole shader, before it is preprocessed.
const lm_shader_host *lm_host_find(const char *name, const lm_tokens *tokens, limn_error *error);
// NULL if there is none. Case, punctuation and a last "js" do not matter.
const lm_shader_host *lm_host_named(const char *name);

limn_texture_options lm_host_texture_options(const lm_shader_host *host);
