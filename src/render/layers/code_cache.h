// The code of each structure, kept from one program to the next.
#pragma once

#include "render/device.h"
#include "render/instance.h"
#include "render/layers/stack.h"

// A structure has more than one if its numbers decide a guard, such as the length of a loop.
typedef struct lm_layer_code {
    struct lm_layer_code *next;
    lm_code *code;
    uint32_t path_tables[]; // as in lm_layer_request
} lm_layer_code;

// Zero it, and set `part`. Only the thread that starts a request changes it.
typedef struct lm_code_cache {
    lm_layer_part part;

    // For the current request.
    uint64_t pass_number;
    const lm_draw_request *request;
    const lm_stack *stack;
    lm_texture_planes textures;
    LM_ARRAY(lm_layer_code *) codes; // for each of the stack's structures; NULL until it is needed
    size_t used_length;              // of those codes

    struct lm_cached_structure **buckets;
    size_t bucket_count, count, kept_length;
    lm_module *library;
} lm_code_cache;

// The request must outlast its use here, and its program has a stack. False when memory runs out.
bool lm_code_cache_start(lm_code_cache *cache, const lm_draw_request *request);
void lm_code_cache_free(lm_code_cache *cache);

// Gives a structure the codes that earlier passes made for it, if there are any. False when memory
// runs out.
bool lm_code_cache_find(lm_code_cache *cache, uint32_t structure);
// After that, adds a code that holds for a layer with these uniforms.
bool lm_code_cache_compile(lm_code_cache *cache, const lm_layer *layer, const lm_word *uniforms,
                           limn_error *error);
