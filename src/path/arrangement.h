// Closed contours, cut and snapped into a graph whose links meet only at its vertices.
#pragma once

#include "path/edge.h"
#include "path/hierarchy.h"
#include "path/vertices.h"

// A line or an arc between two vertices.
typedef struct lm_link {
    uint32_t from, to;
    int32_t weight; // by how much the winding number on its left exceeds that on its right
    uint32_t group; // links of one group are known not to cross
    double bulge;
} lm_link;

typedef LM_ARRAY(lm_link) lm_links;

// A zeroed one with a spacing for its vertices is empty.
typedef struct lm_arrangement {
    lm_vertex_set vertices;
    lm_links links;
    bool keeps_hairlines; // which are the links of weight 0
} lm_arrangement;

static inline lm_vector point_of(const lm_arrangement *a, uint32_t vertex) {
    return a->vertices.list.items[vertex].point;
}

static inline lm_edge edge_of(const lm_arrangement *a, const lm_link *link) {
    return edge_between(point_of(a, link->from), point_of(a, link->to), link->bulge);
}

// False when memory runs out.
bool lm_arrangement_add(lm_arrangement *a, const lm_edge *edges, size_t count, uint32_t group);
// Cuts the links where they meet, and merges those that coincide.
bool lm_arrangement_settle(lm_arrangement *a, limn_error *error);
void lm_arrangement_free(lm_arrangement *a);
