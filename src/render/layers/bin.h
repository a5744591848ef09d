// A bin is a tile, with the layers that can show in it. Bins split as other tiles do.
#pragma once

#include "render/layers/worker.h"

// A long tape is *held*: it is bound once for a request, and each bin keeps a pruned form of it.
// The other layers are bound again wherever they are needed, which takes no memory.
typedef struct lm_held_tape {
    lm_bound_layer bound;
    lm_instr *own; // from malloc, or NULL if the tape is that of a larger bin
} lm_held_tape;

typedef struct lm_bin_entry {
    lm_rect rect; // of the whole layer, in whole quads
    uint32_t layer : 24, kind : 2, may_be_opaque : 1;
    uint32_t held; // one more than an index, or 0
} lm_bin_entry;

// A zeroed one is empty, and its memory serves one request after another.
typedef struct lm_bin {
    lm_rect tile;
    LM_ARRAY(lm_bin_entry) entries; // from the bottom up
    LM_ARRAY(lm_held_tape) held;
} lm_bin;

void lm_bin_clear(lm_bin *bin);
void lm_bin_free(lm_bin *bin);

// Its tape is NULL when memory runs out.
static inline lm_bound_layer lm_bind_entry(lm_layer_worker *w, const lm_bin *bin,
                                           const lm_bin_entry *entry) {
    return entry->held ? bin->held.items[entry->held - 1].bound : lm_worker_bind(w, entry->layer);
}

// Fills a bin for each tile of the split. They may point into the bin. False when memory runs out.
bool lm_split_bin(lm_layer_worker *worker, const lm_bin *bin, const lm_subtiles *split,
                  lm_bin *parts);
