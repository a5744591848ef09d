// Passes that the commands add, to look at another pass's buffer. Each is added last, and so reads
// that buffer as its frame leaves it.
#pragma once

#include <limn/glsl.h>

// Whether a --field is a formula of a buffer's channels, and cannot name a variable or a function.
bool lm_is_formula(const char *field);
// Whether it is r, g, b or a.
bool lm_is_channel(const char *field);

// A field, in pixels. The formula is taken at each texel's centre p, and is linear in between.
bool lm_add_channel_field(limn_pipeline *pipeline, const char *source, const char *formula,
                          limn_style style, limn_error *error);

// A picture that is the buffer's texels.
bool lm_add_buffer_copy(limn_pipeline *pipeline, const char *source, limn_error *error);
