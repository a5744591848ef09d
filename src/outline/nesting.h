// Which loops lie within which. The loops must not cross.
#pragma once

#include "outline/loops.h"
#include "path/hierarchy.h"

#define LM_NO_LOOP UINT32_MAX

typedef struct lm_nested_loop {
    uint32_t parent; // the innermost loop around it, or LM_NO_LOOP
    double area;     // negative if it runs clockwise
    lm_box box;
} lm_nested_loop;

// A zeroed one is empty.
typedef struct lm_nesting {
    LM_ARRAY(lm_nested_loop) loops;
    lm_edges edges; // monotone, by loop
    LM_ARRAY(uint32_t) edge_loops;
    lm_hierarchy hierarchy;
    lm_box box;
} lm_nesting;

// False when memory runs out; free it either way.
bool lm_nest_loops(lm_nesting *nesting, const lm_loops *loops);
void lm_nesting_free(lm_nesting *nesting);

// The innermost loop around a point that is on none, or LM_NO_LOOP.
uint32_t lm_enclosing_loop(const lm_nesting *nesting, lm_vector point);
