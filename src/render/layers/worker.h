// What a thread keeps for drawing layers, and what it asks of one layer.
#pragma once

#include "eval/prune.h"
#include "render/evaluator.h"
#include "render/layers/binder.h"
#include "render/layers/surface.h"

// What all workers share while they draw one request.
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
    lm_evaluator evaluator;
    lm_surface *surfaces[LIMN_MAX_GROUP_DEPTH + 1]; // for each depth that has been needed
    // For each of a small tile's layers: the blocks in which nothing hides it.
    LM_ARRAY(lm_lanes) shown;
    uint64_t interval_operations;
} lm_layer_worker;

void lm_layer_worker_free(lm_layer_worker *worker);

// A layer's tape, with its numbers bound. The outputs are those of LM_LAYER_INK.
typedef struct lm_bound_layer {
    lm_tape tape;
    lm_table_data *tables;
    // NULL if the tape may need other machine code than the last layer of its structure did.
    lm_jit_memo *memo;
    bool needs_reaches; // it has tables, and lm_limit_reaches has not been through them
    uint8_t blend;
} lm_bound_layer;

// It lasts until the next call. Its tape is NULL when memory runs out.
lm_bound_layer lm_worker_bind(lm_layer_worker *worker, uint32_t layer);
// Lets the search of the layer's paths end early within a rectangle. False when memory runs out.
bool lm_limit_layer(lm_layer_worker *worker, lm_bound_layer *bound, lm_rect r, lm_pruned *pruned);

// What intervals show of a layer in each box.
typedef struct lm_ink_verdict {
    lm_lanes clear;                 // it is transparent
    lm_lanes solid;                 // it is opaque
    lm_lanes flat;                  // it is one colour with one alpha
    float ink[LM_PLANES][LM_LANES]; // where it is flat
} lm_ink_verdict;

// It leaves the intervals in the worker's pruner. False when memory runs out.
bool lm_classify_ink(lm_layer_worker *worker, lm_bound_layer bound, const lm_boxes *boxes,
                     lm_lanes lanes, lm_ink_verdict *found);
