// The programs that run shaders, how each is told from a shader's text, and how they differ.
#include "glsl_in/host_table.h"

#include <string.h>

static const lm_shader_host hosts[] = {
    {"plain", LIMN_FILTER_LINEAR, LIMN_WRAP_REPEAT, true},
    {"shadertoy", LIMN_FILTER_LINEAR, LIMN_WRAP_REPEAT, true},
    {"glslviewer", LIMN_FILTER_LINEAR, LIMN_WRAP_REPEAT, true},
    {"glslcanvas", LIMN_FILTER_LINEAR, LIMN_WRAP_REPEAT, true},
    {"p5", LIMN_FILTER_LINEAR, LIMN_WRAP_CLAMP, false},
    {"three", LIMN_FILTER_LINEAR, LIMN_WRAP_REPEAT, true},
};

const lm_shader_host *lm_host_find(const char *name, const lm_tokens *tokens, limn_error *error) {
    if (!name) name = lm_tokens_mention(tokens, "vTexCoord") ? "p5" : "plain";
    for (size_t i = 0; i < LM_COUNT(hosts); i++)
        if (!strcmp(name, hosts[i].name)) return &hosts[i];
    lm_fail(error, LIMN_ERROR_ARGUMENT, "there is no host '%.100s'", name);
    return NULL;
}

limn_texture_options lm_host_texture_options(const lm_shader_host *host) {
    limn_texture_options options = limn_default_texture_options();
    options.filter = host->filter;
    options.wrap = host->wrap;
    options.flags = host->flips ? 0 : LIMN_TEXTURE_NO_FLIP;
    return options;
}
