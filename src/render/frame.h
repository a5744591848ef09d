// Checking a caller's frame.
#pragma once

#include "base/platform/compiler.h"

#include <limn/limn.h>

enum { LM_DEFAULT_SIDE = 800 };

// Copies the frame with its defaults filled in, so that no member stands for one by being 0.
// A NULL frame is an error, unless `is_optional` makes it a square of LM_DEFAULT_SIDE.
bool lm_frame_read(limn_frame *ours, const limn_frame *theirs, bool is_optional, limn_error *error);
// The same for drawing a program, which may have a default view of its own.
LM_EXPORTED bool lm_frame_read_for(const limn_program *program, limn_frame *ours,
                                   const limn_frame *theirs, bool is_optional, limn_error *error);
