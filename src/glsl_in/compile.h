// From a body to a program.
#pragma once

#include "glsl_in/body.h"

// `shader` gives the field, the style and the folders. The program takes the body's files, and the
// rest of the body is still to be freed.
limn_program *lm_compile_body(lm_body *body, const limn_shader *shader, limn_error *error);
