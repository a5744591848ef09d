// Bringing an input's buffers to a frame, by replaying the frames before it that matter.
#pragma once

#include "cli/input.h"
#include "cli/progress.h"

// Afterwards the input's program can be drawn, queried or traced in `frame`, which is one of
// lm_film_frame's. `bar` is the one that the engine reports to.
bool lm_input_seek(const lm_input *input, const lm_shared_options *options, const limn_frame *frame,
                   limn_engine *engine, lm_progress_bar *bar, limn_error *error);

// The same, with an engine and a bar that last for the call.
bool lm_input_replay(const lm_input *input, const lm_shared_options *options,
                     const limn_frame *frame, limn_error *error);

// Runs the input's pass too, and gives what its buffer holds at a pixel from the top left.
bool lm_input_read_texel(const lm_input *input, const lm_shared_options *options,
                         const limn_frame *frame, int x, int y, float texel[4], limn_error *error);

typedef struct lm_first_nan {
    const char *pass; // NULL if there is none
    int frame;
} lm_first_nan;

// Replays toward `frame`, and stops where a buffer that matters first holds a NaN.
bool lm_input_find_first_nan(const lm_input *input, const lm_shared_options *options,
                             const limn_frame *frame, lm_first_nan *nan, limn_error *error);

// For one frame of a shader with feedback, where none was named: says that it is only the first.
// `option` names a later one.
void lm_hint_at_feedback(const lm_input *input, const lm_shared_options *options, double rate,
                         const char *option);

static inline void lm_hint_at_frame(const lm_input *input, const lm_shared_options *options) {
    if (options->frame < 0) lm_hint_at_feedback(input, options, options->rate, "--frame");
}

// How many passes the last seek ran, with the input's own.
int lm_input_pass_count(const lm_input *input);

// Whether the input's pass reads any buffer.
bool lm_input_reads_buffers(const lm_input *input);
