// What a shader's text says of its uniforms, beyond what the compiler keeps.
#pragma once

#include "pipeline/pipeline.h"

typedef struct lm_uniform_note {
    uint32_t line, column;    // of its name in the assembled shader; 0 if no file spells it out
    lm_parameter_range range; // from a comment on that line
} lm_uniform_note;

// One for each of the program's parameters, from malloc. NULL when memory runs out.
lm_uniform_note *lm_read_uniform_notes(const limn_program *program);
