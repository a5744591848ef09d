// Covering the inside of an outline with the strokes of a pen or a bit, in no particular order.
#pragma once

#include "base/work.h"
#include "outline/outline.h"

// Lines of two vertices. They lie at odd multiples of half the spacing from the origin, so the
// hatches of all layers and files line up.
bool lm_hatch(lm_loops *lines, const limn_outline *outline, double spacing, double angle,
              limn_error *error);

// `outline` is what the tracing makes of `design`, and the outermost ring.
bool lm_inset_rings(lm_loops *rings, const limn_outline *design, const limn_outline *outline,
                    double spacing, const limn_tracing *t, lm_phase phase, limn_error *error);
