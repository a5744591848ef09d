// What a limn_outline holds.
#pragma once

#include "base/array.h"
#include "graph/graph.h"
#include "outline/box_tree.h"
#include "query/nan.h"

#include <limn/outline.h>

#include <stdatomic.h>

enum { LM_MAX_PIECES = 1 << 21 };

// A zeroed one is empty. Each loop has at least two vertices.
typedef struct lm_loops {
    LM_ARRAY(limn_vertex) vertices;
    LM_ARRAY(size_t) ends; // for each loop, the index after its last vertex
} lm_loops;

void lm_loops_free(lm_loops *loops);

typedef struct lm_outline_field {
    lm_external external;
    limn_outline *outline;
} lm_outline_field;

struct limn_outline {
    atomic_size_t references;
    lm_loops loops;
    limn_measures measures;
    lm_nan nan; // of the field that it was traced from
    lm_box_tree tree;
    lm_outline_field fields[3]; // the true distance, and its slopes along x and y
};

// Measures and indexes some loops, of which there is at least one, after multiplying their
// coordinates by `scale`. It takes them over, also when it fails. The last two go into the
// measures.
limn_outline *lm_outline_create(lm_loops *loops, double scale, double field_scale, double tolerance,
                                limn_error *error);
// Measures and indexes an outline's loops afresh, times `scale`. It uses up the outline.
limn_outline *lm_outline_remake(limn_outline *outline, double scale, limn_error *error);
