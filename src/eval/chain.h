// Chaining: a value with one user is deferred until just before that user, which then finds it in
// the accumulator. Vector code gains most, since it comes with its components interleaved.
#pragma once

#include "graph/graph.h"

// A value moves past at most so many nodes. Meanwhile its operands hold on to their registers.
enum { LM_CHAIN_REACH = 48 };

// After lm_fuse: which nodes are deferred. The caller frees it. NULL when memory runs out.
bool *lm_chain(const lm_graph *graph, const lm_id *outputs, size_t output_count,
               const bool *is_live);
