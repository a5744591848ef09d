// A shader's own text, comments and all, with the few changes that make WebGL draw what limn does.
// The view and the uniforms that have a value become constants, and there are no inputs, so any
// vertex shader that covers the picture serves.
#pragma once

#include <limn/limn.h>

// `*text` is from malloc, or NULL if the program has no such text or WebGL would refuse it. It
// starts with its #version.
bool lm_export_own_text(const limn_program *program, const limn_frame *frame, bool is_webgl_1,
                        char **text, limn_error *error);
