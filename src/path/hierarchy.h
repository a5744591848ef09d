// A bounding hierarchy, which finds the boxes that meet one box or each other.
#pragma once

#include "base/array.h"
#include "base/plane.h"

#include <stdint.h>

// Two entries of one group are never reported as a pair, unless that group is LM_NO_GROUP.
#define LM_NO_GROUP UINT32_MAX

typedef struct lm_hierarchy_entry {
    lm_box box;
    uint32_t id, group;
    // It lies within `radius` of the line from the box's centre minus `half` to its centre plus
    // `half`. If all of these are zero, only the boxes are used.
    lm_vector half;
    double radius;
} lm_hierarchy_entry;

// A rectangle at any angle.
typedef struct lm_strip {
    lm_vector centre, along;
    double half_length, half_width;
} lm_strip;

typedef struct lm_hierarchy_node {
    lm_box box;
    uint32_t first, count; // of its entries; with a count of 0, the first of its two children
    uint32_t group;        // that all of its entries have, or LM_NO_GROUP
    bool is_crowded; // with entries so long that their boxes tell little. Then it has a strip.
    lm_strip strip;
} lm_hierarchy_node;

// A zeroed one is empty.
typedef struct lm_hierarchy {
    LM_ARRAY(lm_hierarchy_entry) entries;
    LM_ARRAY(lm_hierarchy_node) nodes;
} lm_hierarchy;

// Builds it anew over `entries`, and reorders them so that neighbours are near each other. False
// when memory runs out.
bool lm_hierarchy_build(lm_hierarchy *hierarchy);
void lm_hierarchy_free(lm_hierarchy *hierarchy);

// Each of these stops and returns false as soon as its visitor does.
typedef bool lm_pair_visitor(void *user, uint32_t a, uint32_t b);
bool lm_hierarchy_pairs(const lm_hierarchy *hierarchy, lm_pair_visitor *visit, void *user);

typedef bool lm_entry_visitor(void *user, uint32_t id);
bool lm_hierarchy_search(const lm_hierarchy *hierarchy, const lm_box *box, lm_entry_visitor *visit,
                         void *user);

// Removes the entries that meet a box. Their ids go to `taken`, from `*count` on.
void lm_hierarchy_take(lm_hierarchy *hierarchy, const lm_box *box, uint32_t *taken, size_t *count);
