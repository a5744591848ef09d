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

// Whether the input's pass reads any buffer.
bool lm_input_reads_buffers(const lm_input *input);

// How many frames before its own the pass depends on: 0 or more, or LM_LAG_ALWAYS.
int lm_input_history(const lm_input *input);
