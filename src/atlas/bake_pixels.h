// Baking an outline into RGBA8 pixels.
#pragma once

#include "atlas/patch.h"
#include "outline/bake.h"

// Bakes all of the baker's frame, whatever its region.
bool lm_bake_patch(const lm_baker *baker, lm_patch *patch, limn_error *error);
// Writes some rows of the region.
void lm_copy_band(const lm_baker *baker, const lm_patch *patch, int first, int count,
                  uint8_t *pixels, ptrdiff_t stride);
