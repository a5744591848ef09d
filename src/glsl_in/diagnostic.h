// The first error of glslang's log, in the words of someone who writes shaders.
#pragma once

#include "glsl_in/declarations.h"

typedef struct lm_diagnostic {
    uint32_t line;      // of the text that glslang read, or 0
    char function[128]; // what an error with no line is about, or empty
    char cause[768];
} lm_diagnostic;

lm_diagnostic lm_diagnostic_from_log(const char *log);

// If a call at this line of `declarations` matched no function, adds what those of that name do
// take.
void lm_diagnostic_explain_call(lm_diagnostic *diagnostic, const lm_declarations *declarations,
                                uint32_t line);
