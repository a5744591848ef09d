// The first error of glslang's log, in the words of someone who writes shaders.
#pragma once

#include "base/source_map.h"
#include "glsl_in/declarations.h"

typedef struct lm_diagnostic {
    uint32_t line;      // of the text that glslang read, or 0
    char function[128]; // what an error with no line is about, or empty
    char cause[768];
} lm_diagnostic;

lm_diagnostic lm_diagnostic_from_log(const char *log);

// If a call at this line of `declarations` matched no function, adds the parameters of each
// function of that name.
void lm_diagnostic_explain_call(lm_diagnostic *diagnostic, const lm_declarations *declarations,
                                uint32_t line);

// Fails with a better message if glslang's `cause`, on this line of the preprocessed `tokens`,
// comes from a vertex shader, a cube map or a 3D texture.
bool lm_diagnostic_explain_unsupported(const lm_tokens *tokens, uint32_t line, const char *cause,
                                       lm_place place, limn_error *error);
