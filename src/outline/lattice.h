// Finding a field's whole edge, as rings of the points where it crosses a lattice.
#pragma once

#include "base/work.h"
#include "outline/outline.h"
#include "outline/patch.h"

enum { LM_MAX_LATTICE_CROSSINGS = 1 << 25, LM_MAX_PATCHES = 1 << 22 };

typedef LM_ARRAY(lm_crossing) lm_ring;

// Zero it, and set the first member.
typedef struct lm_edge_map {
    uint64_t max_steps;
    lm_follower *followers; // one for each worker
    int worker_count;
    LM_ARRAY(lm_strand) strands; // ring by ring
    LM_ARRAY(size_t) ring_ends;  // for each ring, the index after its last strand
    uint32_t endless_line;       // after LIMN_ERROR_STEPS
    lm_nan nan;                  // beside the edge
} lm_edge_map;

// The tape's output is an LM_SIGN, and is positive outside `clip`. The map does not depend on the
// number of workers. LIMN_ERROR_LIMIT means too many crossings or patches.
limn_status lm_map_edge(lm_edge_map *map, lm_phase phase, lm_tape tape, const lm_table_data *tables,
                        limn_bounds clip, double step);
void lm_edge_map_free(lm_edge_map *map);

// Replaces what `ring` holds. False when memory runs out.
bool lm_edge_map_ring(const lm_edge_map *map, size_t index, lm_ring *ring);
