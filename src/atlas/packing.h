// Packing rectangles into a texture that is about square.
#pragma once

#include <limn/program.h>

// Gives each region that is not empty a place, with a gap of one pixel between any two. The
// texture's sides are multiples of 4. They pass `max_side` only if no narrower packing was found.
// False when memory runs out.
bool lm_pack_regions(limn_region *const *regions, size_t count, int max_side, int *width,
                     int *height);
