// The order of the links around each vertex of an arrangement, and the winding numbers beside them.
#pragma once

#include "path/arrangement.h"

// A spoke is a link as it leaves one of its vertices: twice its index, plus 1 if it runs backwards.
typedef struct lm_windings {
    uint32_t *clockwise; // for each spoke, the next one around its vertex
    int32_t *left;       // for each link, the winding number on its left
    // False if two ways round gave a link different numbers. Then some links still cross.
    bool is_consistent;
} lm_windings;

static inline uint32_t vertex_of_spoke(const lm_arrangement *a, uint32_t spoke) {
    return spoke % 2 ? a->links.items[spoke / 2].to : a->links.items[spoke / 2].from;
}

static inline lm_edge edge_of_spoke(const lm_arrangement *a, uint32_t spoke) {
    lm_edge edge = edge_of(a, &a->links.items[spoke / 2]);
    return spoke % 2 ? reversed(&edge) : edge;
}

static inline int32_t left_of_spoke(const lm_arrangement *a, const lm_windings *w, uint32_t spoke) {
    return w->left[spoke / 2] - (spoke % 2 ? a->links.items[spoke / 2].weight : 0);
}

// The arrangement is settled and has links. Free the windings also after a failure.
bool lm_windings_find(lm_windings *windings, const lm_arrangement *arrangement, limn_error *error);
void lm_windings_free(lm_windings *windings);
