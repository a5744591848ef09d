// Suggesting --view fit when a field's edge is nowhere in the picture.
#pragma once

#include "cli/shared_options.h"

// Warns if the shape fills or misses the view in all of these frames, which have one size and one
// view. It stays silent for a picture, for an empty shape, and whenever it cannot tell.
void lm_suggest_fit(const limn_program *program, const lm_shared_options *shared,
                    const limn_frame *frames, size_t count);
