// What a command works on: a pipeline, one pass of it, and the files behind them.
#pragma once

#include "cli/shared_options.h"

#include <limn/glsl.h>
#include <limn/pipeline.h>

#include <sys/stat.h>

typedef struct lm_input {
    limn_pipeline *pipeline;
    // The pass that the command works on, which the pipeline owns. Its samplers read their buffers
    // only after lm_input_seek.
    const char *pass;
    const limn_program *program;
    limn_values *values;
    const char *label;           // the pass that the user named; `pass` may be one added to show it
    bool is_channel;             // the field is made of that pass's buffer
    limn_bounds page;            // the view that it comes with, or all zero
    limn_unit unit;              // of its coordinates
    LM_ARRAY(struct stat) files; // that were read
} lm_input;

// It borrows the options' strings.
limn_shader lm_shader_of(const lm_shared_options *options);

// With no --size, the options' size takes the proportions of the input's page. Whatever the result,
// free `input` after.
bool lm_input_load(lm_input *input, lm_shared_options *options, limn_error *error);
void lm_input_free(lm_input *input);

// Gives the input a pipeline of one pass. It takes over `program`, which may be NULL after a
// failure.
bool lm_input_take_program(lm_input *input, limn_program *program, limn_error *error);

// Whether its pass draws into a buffer, and is not just the picture or a field.
bool lm_input_is_buffer(const lm_input *input);

// Makes the input's program draw its pass's buffer. Where a pass discards, its buffer keeps the
// earlier value, so drawing the pass itself would differ.
bool lm_input_show_buffer(lm_input *input, limn_error *error);

static inline bool lm_input_has_page(const lm_input *input) {
    return input->page.x0 < input->page.x1 && input->page.y0 < input->page.y1;
}

// Fails for a picture, and lists its fields. `user` is the command or option that needs one.
bool lm_input_require_field(const lm_input *input, const char *user, limn_error *error);

// The size, frame, time and values that the options give.
limn_frame lm_input_frame(const lm_input *input, const lm_shared_options *options);

// Fails if `output` is one of the files that were read, by whatever name.
bool lm_input_protect(const lm_input *input, const char *output, limn_error *error);
