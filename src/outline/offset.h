// Outlines made from other outlines. Each keeps the source's tolerance and scale.
#pragma once

#include "outline/contour.h"

// Shares of the tolerance. The rest is left for noise. An offset is traced from an outline, so the
// two errors add up. Without arcs, each of the first three is halved to leave room for the chords.
#define LM_PLAIN_ERROR 0.9
#define LM_ERROR_BEFORE_OFFSET 0.3
#define LM_OFFSET_ERROR 0.6
#define LM_CHORD_ERROR 0.45

#define LM_DEFAULT_TOLERANCE 1e-4 // of the shape's size

// The tracings here have been through lm_tracing_start.
static inline double lm_error_share(const limn_tracing *t, double share) {
    return t->flags & LIMN_TRACE_NO_ARCS ? share / 2 : share;
}

bool lm_check_tolerance(double tolerance, double finest, limn_error *error);

// A level of the true distance, on which holes close and parts split by themselves. It may fail
// with LIMN_ERROR_EMPTY, as may the next.
limn_outline *lm_offset_round(const limn_outline *outline, const limn_tracing *t, lm_phase phase,
                              limn_error *error);
limn_outline *lm_offset_sharp(const limn_outline *outline, const limn_tracing *t, lm_phase phase,
                              limn_error *error);
// With reliefs for a bit of this radius. A negative one cuts inside the shape.
limn_outline *lm_relieve_corners(const limn_outline *outline, double radius, const limn_tracing *t,
                                 lm_phase phase, limn_error *error);
limn_outline *lm_fill_holes(const limn_outline *outline, limn_error *error);
limn_outline *lm_flatten_outline(const limn_outline *outline, limn_error *error);

// The outline of where some contours wind positively, less what is thinner than the tolerance.
limn_outline *lm_outline_of_contours(const limn_outline *model, const lm_edges *contours,
                                     const limn_tracing *t, lm_phase phase, limn_error *error);
