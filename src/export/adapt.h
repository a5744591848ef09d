// Fitting a shader that stands alone into a host: its names, its entry and its alpha.
#pragma once

#include "export/host.h"
#include "glsl_out/inputs.h"

typedef struct lm_adaptation {
    const lm_frag_host *host;
    const lm_shader_inputs *inputs;
    char *const *names; // of the parameters in the text, or NULL if it is the shader's own
    bool premultiplies;
} lm_adaptation;

// The strings are from malloc.
typedef struct lm_adapted {
    char *text;   // NULL if the host would refuse it
    char **names; // for each parameter: the uniform that the user must set, or NULL for none
    size_t name_count;
} lm_adapted;

// `text` starts with its #version. Call lm_adapted_free whatever happens. The locale must be "C".
bool lm_adapt(const char *text, lm_adaptation how, lm_adapted *adapted, limn_error *error);
void lm_adapted_free(lm_adapted *adapted);
