// What a thread keeps for drawing layers, and what it asks of one layer.
#pragma once

#include "eval/prune.h"
#include "render/brush.h"
#include "render/layers/binder.h"
#include "render/layers/surface.h"

// What all workers share while they draw one pass.
typedef struct lm_layer_job {
    const lm_canvas *canvas;
    const lm_layer *layers;
    const lm_code_cache *cache;
    bool prunes;
} lm_layer_job;

// A zeroed one needs only its `job`.
typedef struct lm_layer_worker {
    const lm_layer_job *job;
    lm_binder binder;
    lm_pruner pruner;
    lm_pruned pruned, within_reach;
    lm_brush brush;
    lm_surface *surfaces[LIMN_MAX_GROUP_DEPTH + 1]; // for each depth that has been needed
    LM_ARRAY(lm_lanes)
    shown; // for each of a small tile's layers: the blocks in which nothing hides it
    uint64_t interval_operations;
} lm_layer_worker;

void lm_layer_worker_free(lm_layer_worker *worker);

// The tape's outputs are those of LM_LAYER_INK.
typedef struct lm_bound_layer {
    lm_tape tape;
    lm_table_data *tables;
    lm_jit_memo
        *memo; // or NULL, if the tape may need other machine code than the last of its structure
    bool needs_reaches; // it has tables, and lm_limit_reaches has not been through them
    uint8_t blend;
} lm_bound_layer;

// It lasts until the next call. Its tape is NULL when memory runs out.
lm_bound_layer lm_worker_bind(lm_layer_worker *worker, uint32_t layer);
// Lets the search of the layer's paths end early within a rectangle. False when memory runs out.
bool lm_limit_layer(lm_layer_worker *worker, lm_bound_layer *bound, lm_rect r, lm_pruned *pruned);

// What intervals show of a layer in each box.
typedef struct lm_ink_verdict {
    lm_lanes clear;                 // it lays nothing
    lm_lanes solid;                 // it lays all of its colour
    lm_lanes flat;                  // it lays the same all over
    float ink[LM_PLANES][LM_LANES]; // where it is flat
} lm_ink_verdict;

// It leaves the intervals in the worker's pruner. False when memory runs out.
bool lm_bound_ink(lm_layer_worker *worker, lm_bound_layer bound, const lm_boxes *boxes,
                  lm_lanes lanes, lm_ink_verdict *found);
