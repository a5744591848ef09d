// Cross-sections along a thin tip, and where they say that it ends.
#pragma once

#include "outline/piece.h"

#include <stddef.h>

typedef struct lm_section {
    lm_vector left, right; // its ends, looking toward the tip
    double along;          // its distance from the first, along the middle of the tip
} lm_section;

static inline lm_vector lm_section_middle(lm_section s) { return lm_between(s.left, s.right, 0.5); }
static inline double lm_section_width(lm_section s) { return lm_distance(s.left, s.right); }

enum { LM_TAPER_SECTIONS = 4 };

// If the sections end because rounding hides the rest of the tip, this replaces the last of them
// with ones of no width that reach its end. There is room for LM_TAPER_SECTIONS more. Returns the
// new count.
size_t lm_extend_taper(lm_section *sections, size_t count, double extent);
