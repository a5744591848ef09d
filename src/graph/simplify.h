// Rewrites that make a graph smaller. They never change a value, except those of linear.h and the
// two at the top of lm_simplify.
#pragma once

#include "graph/graph.h"

#define LM_NO_NODE UINT32_MAX

// Returns a node equal to the operation, or LM_NO_NODE if it is best added as it is.
lm_id lm_simplify(lm_graph *graph, lm_op op, lm_id a, lm_id b, lm_id c);

// Whether swapping an operation's two operands leaves its value alone.
bool lm_commutes(lm_op op);
