// The two halves of limn_trace.
#pragma once

#include "outline/outline.h"

// Checks a caller's tracing, which may be NULL, and fills in its defaults.
bool lm_tracing_read(limn_tracing *ours, const limn_tracing *theirs, limn_error *error);

// The shape as it was designed: scaled, and with its holes filled if need be. `frame` may be NULL.
limn_outline *lm_trace_design(const limn_program *program, const limn_frame *frame,
                              const limn_tracing *t, limn_error *error);

// Applies the corners, the offset and the flags. The result may be `design` itself.
limn_outline *lm_finish_outline(limn_outline *design, const limn_tracing *t, limn_error *error);
