// Binding a paint layer's numbers to its code. A binder keeps a few structures' tapes loaded, so
// that a layer costs only its prelude.
#include "render/layers/binder.h"

#include "path/path.h"

#include <stdlib.h>
#include <string.h>

void lm_binder_free(lm_binder *binder) {
    free(binder->uniforms.items);
    for (size_t i = 0; i < LM_BINDER_SLOTS; i++) lm_binding_free(&binder->slots[i].binding);
}

static bool set_uniforms(lm_binder *binder, const lm_code_cache *cache, const lm_layer *layer) {
    if (binder->pass_number != cache->pass_number) {
        binder->pass_number = cache->pass_number;
        binder->shared_words = 0;
        for (size_t i = 0; i < LM_BINDER_SLOTS; i++) binder->slots[i].code = NULL;
    }
    const lm_layer_structure *s = &cache->stack->structures.items[layer->structure];
    const lm_word *words = cache->request->words,
                  *numbers = cache->stack->numbers.items + layer->first;
    if (!LM_RESERVE(binder->uniforms, lm_uniform_count(s))) return false;
    if (binder->shared_words < s->shared_words)
        memcpy(binder->uniforms.items, words, s->shared_words * sizeof *words);
    binder->shared_words = s->shared_words;
    lm_word *own = binder->uniforms.items + s->shared_words;
    for (uint32_t i = 0; i < s->floats + s->parameters; i++)
        own[i] = i < s->floats ? numbers[i] : words[numbers[i].u];
    return true;
}

// Leaves the slot with the code whose guards hold, or with none. False when memory runs out.
static bool bind_slot(lm_binder *binder, const lm_code_cache *cache, const lm_layer *layer,
                      lm_binder_slot *to) {
    if (!set_uniforms(binder, cache, layer)) return false;
    if (to->code && to->structure == layer->structure &&
        lm_bind(&to->binding, binder->uniforms.items, cache->textures.items))
        return true;
    to->structure = layer->structure;
    to->memo.routine = NULL;
    for (to->code = cache->codes.items[layer->structure]; to->code; to->code = to->code->next) {
        if (!lm_binding_load(&to->binding, to->code->code, NULL)) {
            to->code = NULL;
            return false;
        }
        if (lm_bind(&to->binding, binder->uniforms.items, cache->textures.items)) break;
    }
    return true;
}

bool lm_prepare_layer(lm_binder *binder, lm_code_cache *cache, const lm_layer *layer,
                      limn_error *error) {
    lm_layer_code *const *codes = &cache->codes.items[layer->structure];
    if (!*codes && !lm_code_cache_find(cache, layer->structure)) return lm_fail_memory(error);
    if (*codes && (*codes)->code->checks.count == 0) return true;
    lm_binder_slot *to = &binder->slots[layer->structure % LM_BINDER_SLOTS];
    if (!bind_slot(binder, cache, layer, to)) return lm_fail_memory(error);
    return to->code || lm_code_cache_compile(cache, layer, binder->uniforms.items, error);
}

lm_binder_slot *lm_bind_layer(lm_binder *binder, const lm_code_cache *cache,
                              const lm_layer *layer) {
    lm_binder_slot *to = &binder->slots[layer->structure % LM_BINDER_SLOTS];
    if (!bind_slot(binder, cache, layer, to) || !to->code) return NULL;
    const lm_layer_structure *s = &cache->stack->structures.items[layer->structure];
    const lm_word *paths = cache->stack->numbers.items + layer->first + s->floats + s->parameters;
    for (uint32_t i = 0; i < s->paths; i++)
        if (to->code->path_tables[i])
            to->binding.tables.items[to->code->path_tables[i] - 1].path =
                cache->stack->paths[paths[i].u]->tree;
    return to;
}

lm_binding lm_take_binding(lm_binder *binder, const lm_layer *layer) {
    lm_binder_slot *from = &binder->slots[layer->structure % LM_BINDER_SLOTS];
    lm_binding taken = from->binding;
    *from = (lm_binder_slot){0};
    return taken;
}
