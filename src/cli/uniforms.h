// Setting uniforms from --set, and warning of those whose value may surprise.
#pragma once

#include "serve/request.h"

// Whether the program has the uniform that "NAME=VALUE" names.
bool lm_has_uniform(const limn_program *program, const char *assignment);

// Applies "NAME=VALUE". For a sampler, `file` receives the image's path, which the caller frees.
bool lm_set_uniform(const limn_program *program, limn_values *values, const char *assignment,
                    char **file, limn_error *error);

bool lm_set_requested_uniforms(const limn_program *program, limn_values *values,
                               const lm_request *request, limn_error *error);

// Warns of a uniform that is read and not set, if it has no value or its name overrides its
// initialiser.
void lm_warn_of_unset_uniforms(const limn_program *program, const limn_values *values);
