// Removing what slivers leave behind when they vanish: specks, and nicks in the edge.
#pragma once

#include "outline/edge_search.h"
#include "outline/lattice.h"

// Four times a ring's area over its length: the diameter of a disc, and twice the width of a bar.
double lm_girth_of(const lm_ring *ring);

// Both take a ring from lm_refine_ring. Denormals must be flushed.
limn_status lm_check_speck(lm_sign_field *field, const lm_ring *ring, double thin, bool *is_speck);
limn_status lm_smooth_nicks(lm_sign_field *field, lm_ring *ring, double thin);
