// The hosts that a .frag can be written for: their names for things, and what they put around it.
#pragma once

#include "base/error.h"

enum { LM_ROLE_COUNT = LIMN_ROLE_TEXEL_SIZE + 1 };

// The uniform through which a host gives one role.
typedef struct lm_frag_host_input {
    const char *type, *name; // NULL if it has none
    bool is_automatic;       // the host sets it, and the user need not
} lm_frag_host_input;

// Whatever a host lacks is NULL or 0. In a formula, $s stands for the picture's size, and $n for a
// sampler's name.
typedef struct lm_frag_host {
    const char *name, *title; // as in glsl_in/host_table.c, and as people write it
    int oldest_webgl, newest_webgl;
    bool lacks_extensions; // it runs a shader for WebGL 1 in a context of WebGL 2
    bool premultiplies;
    bool cuts_at_main; // it drops all that follows a second "void main", even in a comment
    bool is_closed;    // it declares its inputs and samplers itself, and users can add none

    // For no host in particular: the shader keeps its names, except where this macro is defined.
    const char *guard;
    lm_frag_host_input inputs[LM_ROLE_COUNT];
    const char *sampler_stem; // its samplers are this and a number
    int sampler_count;
    const char *canvas;       // a sampler that it fills
    const char *texture_size; // a formula for a vec2

    const char *varying, *pixel; // a vec2 input, and the formula that replaces gl_FragCoord.xy
    const char *entry, *output;  // if the host owns the output: the function that sets it

    const char *preamble; // as much of what it puts before a shader as a .frag relies on
    const char *supplied; // the uniforms that the preamble declares
    const char *taken;    // every other name that the host declares or defines
    const char *usage[2]; // the comment on how to run it, for WebGL 1 and 2
} lm_frag_host;

// For NULL, the default. Fails for a host that no .frag can be written for.
const lm_frag_host *lm_frag_host_named(const char *name, limn_error *error);
