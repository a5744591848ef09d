// Naming a file that is not a plain GLSL fragment shader, once it has failed to compile as one.
#pragma once

#include "glsl_in/files.h"

// Replaces the error if the shader is of a kind that limn knows of and does not run.
void lm_name_other_kind(const lm_files *files, limn_error *error);
