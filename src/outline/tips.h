// Carrying cusps and other thin tips on to their ends, for the true distance.
#pragma once

#include "outline/edge_search.h"
#include "outline/lattice.h"

// Adds to `outline->loops.tips` the sides of each tip that the map's rings lost where it became
// thinner than `thin`. They stray by `error` at most, and end as near to the tip as floats tell.
// `extent` is the greatest coordinate that was traced. The outline must then be remade.
// Denormals must be flushed.
limn_status lm_find_tips(limn_outline *outline, const lm_edge_map *map, lm_sign_field *field,
                         double thin, double error, double extent);
