// What a command works on: the compiled shader, its uniforms' values, and the files behind them.
#pragma once

#include "cli/shared_options.h"

#include <limn/glsl.h>

#include <sys/stat.h>

typedef struct lm_input {
    limn_program *program;
    limn_values *values;
    LM_ARRAY(struct stat) files; // that were read
} lm_input;

// It borrows the options' strings.
limn_shader lm_shader_of(const lm_shared_options *options);

// Whatever the result, free `input` after.
bool lm_input_load(lm_input *input, const lm_shared_options *options, limn_error *error);
void lm_input_free(lm_input *input);

// Fails for a picture, and lists its fields. `user` is the command or option that needs one.
bool lm_input_require_field(const lm_input *input, const char *user, limn_error *error);

// The size, time and values that the options give.
limn_frame lm_input_frame(const lm_input *input, const lm_shared_options *options);

// Fails if `output` is one of the files that were read, by whatever name.
bool lm_input_protect(const lm_input *input, const char *output, limn_error *error);
