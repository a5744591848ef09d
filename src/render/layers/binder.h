// Putting a layer's numbers into its structure's code. Denormals must be flushed.
#pragma once

#include "jit/jit.h"
#include "render/layers/code_cache.h"

enum { LM_BINDER_SLOTS = 64 };

typedef struct lm_binder_slot {
    uint32_t structure;
    const lm_layer_code *code;
    lm_binding binding;
    lm_jit_memo memo; // for the binder's user
} lm_binder_slot;

// One thread's own. A zeroed one is ready.
typedef struct lm_binder {
    uint64_t pass_number; // for which the rest holds
    LM_ARRAY(lm_word) uniforms;
    uint32_t shared_words; // that `uniforms` starts with
    lm_binder_slot slots[LM_BINDER_SLOTS];
} lm_binder;

void lm_binder_free(lm_binder *binder);

// Makes sure that the cache has code for a layer. Only the thread that started the request calls
// it.
bool lm_prepare_layer(lm_binder *binder, lm_code_cache *cache, const lm_layer *layer,
                      limn_error *error);

// For a layer that has been prepared. The result lasts until the next call, and is NULL when memory
// runs out.
lm_binder_slot *lm_bind_layer(lm_binder *binder, const lm_code_cache *cache, const lm_layer *layer);

// Moves that binding out of the binder, for the caller to keep and free.
lm_binding lm_take_binding(lm_binder *binder, const lm_layer *layer);
