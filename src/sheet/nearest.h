// Finding the nearest of some points, which are taken away one by one.
#pragma once

#include "base/plane.h"

#include <stddef.h>
#include <stdint.h>

typedef struct lm_site {
    lm_vector at;
    uint32_t id;
    // The rest is the tree's own.
    uint32_t left; // sites not yet taken, in the subtree of which it is the root
    bool is_taken, splits_by_y;
} lm_site;

// Reorders sites into a k-d tree, in which the middle one of each run splits the others.
void lm_arrange_sites(lm_site *sites, size_t count);
// The index of the nearest that is left, or `count` if none is.
size_t lm_nearest_site(const lm_site *sites, size_t count, lm_vector point);
void lm_take_site(lm_site *sites, size_t count, size_t index);
