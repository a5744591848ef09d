// The two halves of limn_trace.
#pragma once

#include "base/work.h"
#include "outline/outline.h"

// Checks a caller's tracing, which may be NULL, fills in its defaults, and starts the work. After
// true, call lm_work_end.
bool lm_tracing_start(limn_tracing *ours, lm_work *work, const limn_tracing *theirs,
                      limn_error *error);

// The share of a trace's time that its design takes.
double lm_design_share(const limn_tracing *t);

// Fails unless it is a program with a field.
bool lm_check_traceable(const limn_program *program, limn_error *error);

// The shape as it was designed: scaled, and with its holes filled if need be. `frame` may be NULL.
limn_outline *lm_trace_design(const limn_program *program, const limn_frame *frame,
                              const limn_tracing *t, lm_phase phase, limn_error *error);

// Applies the corners, the offset and the flags. The result may be `design` itself.
limn_outline *lm_finish_outline(limn_outline *design, const limn_tracing *t, lm_phase phase,
                                limn_error *error);
