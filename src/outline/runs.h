// Runs: stretches of a ring that are one line or arc, to within the noise of their crossings.
#pragma once

#include "outline/lattice.h"
#include "outline/span.h"

// Indices go on past the ring's end, and wrap around it.
typedef struct lm_edge_run {
    size_t first, last;
    double noise; // how far its crossings stray
} lm_edge_run;

typedef LM_ARRAY(lm_edge_run) lm_edge_runs;

// Replaces `runs` with those of one way round, in order. Each has five crossings or more. The ring
// keeps its count, but then holds its crossings four times over, and the runs start after the first
// copy. `noise` is how far rounding moves the crossings of an accurate field. False when memory
// runs out.
bool lm_find_runs(lm_ring *ring, double noise, double thin, lm_edge_runs *runs);

// The line or circle that the crossings from `near` to `far`, in either order, follow. It takes in
// those beyond `far` too while they agree, which lets it be carried further on past `near`.
// False if they give none.
bool lm_fit_side(const lm_ring *ring, size_t near, size_t far, double noise, lm_curve *curve);
