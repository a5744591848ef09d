// A set of points that are all more than a spacing apart. A point that is nearer joins one of them.
#pragma once

#include "base/array.h"
#include "base/plane.h"

#include <stdint.h>

#define LM_NONE UINT32_MAX

typedef struct lm_hashed_vertex {
    lm_vector point;
    uint32_t next; // in its bucket
} lm_hashed_vertex;

// A zeroed one with a spacing is empty. Coordinates must be below 1e15 spacings.
typedef struct lm_vertex_set {
    double spacing;
    LM_ARRAY(lm_hashed_vertex) list;
    LM_ARRAY(uint32_t) buckets;
} lm_vertex_set;

// Which vertex a point joins, if several are near. The oldest is the same whenever it is asked for.
typedef enum lm_vertex_choice { LM_OLDEST_VERTEX, LM_NEAREST_VERTEX } lm_vertex_choice;

// Both fail only when memory runs out: with false, and with LM_NONE.
bool lm_vertex_set_reserve(lm_vertex_set *set, size_t count);
uint32_t lm_vertex_set_add(lm_vertex_set *set, lm_vector point, lm_vertex_choice choice);

void lm_vertex_set_free(lm_vertex_set *set);
