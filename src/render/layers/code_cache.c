// The cache of each structure's code: a hash table that drops entries which go unused for long.
#include "render/layers/code_cache.h"

#include <stdlib.h>
#include <string.h>

enum {
    IDLE_PASSES = 256,
    SPARE_LENGTH = 1 << 20, // of the codes that are kept beside those of the last request
    MAX_CODES = 256,        // that one structure keeps from request to request
};

typedef struct lm_cached_structure {
    struct lm_cached_structure *next; // in its bucket
    uint64_t hash, last_pass;
    limn_program *owner; // of the shaders that the key and the codes point to, or NULL
    lm_layer_code *codes;
    size_t code_count, code_length;
    uint32_t length, key[];
} cached;

static void drop_codes(lm_code_cache *cache, cached *entry) {
    for (lm_layer_code *code = entry->codes, *next; code; code = next) {
        next = code->next;
        lm_code_destroy(code->code);
        free(code);
    }
    cache->kept_length -= entry->code_length;
    entry->codes = NULL;
    entry->code_count = entry->code_length = 0;
}

static void drop_unused_since(lm_code_cache *cache, uint64_t pass_number) {
    for (size_t i = 0; i < cache->bucket_count; i++) {
        for (cached **link = &cache->buckets[i], *entry; (entry = *link);) {
            if (entry->last_pass >= pass_number) {
                link = &entry->next;
                continue;
            }
            *link = entry->next;
            drop_codes(cache, entry);
            limn_program_destroy(entry->owner);
            free(entry);
            cache->count--;
        }
    }
}

void lm_code_cache_free(lm_code_cache *cache) {
    drop_unused_since(cache, UINT64_MAX);
    free((void *)cache->buckets);
    free(cache->textures.items);
    free((void *)cache->codes.items);
    lm_module_destroy(cache->library);
}

bool lm_code_cache_start(lm_code_cache *cache, const lm_draw_request *request) {
    if (cache->kept_length > cache->used_length + SPARE_LENGTH)
        drop_unused_since(cache, cache->pass_number);
    else if (cache->pass_number % IDLE_PASSES == 0 && cache->pass_number > 0)
        drop_unused_since(cache, cache->pass_number - IDLE_PASSES + 1);
    cache->pass_number++;
    cache->request = request;
    cache->stack = request->program->stack;
    cache->used_length = 0;
    size_t count = cache->stack->structures.count;
    if (!LM_RESERVE(cache->codes, count)) return false;
    for (size_t i = 0; i < count; i++) cache->codes.items[i] = NULL;
    return lm_list_texture_planes(&cache->textures, request->textures,
                                  request->program->texture_count);
}

static bool make_room(lm_code_cache *cache) {
    if (cache->count < cache->bucket_count) return true;
    size_t count = cache->count ? 4 * cache->count : 64;
    cached **buckets = (cached **)calloc(count, sizeof(cached *));
    if (!buckets) return false;
    for (size_t i = 0; i < cache->bucket_count; i++) {
        for (cached *entry = cache->buckets[i], *next; entry; entry = next) {
            next = entry->next;
            entry->next = buckets[entry->hash % count];
            buckets[entry->hash % count] = entry;
        }
    }
    free((void *)cache->buckets);
    cache->buckets = buckets;
    cache->bucket_count = count;
    return true;
}

// Finds a structure's entry, or adds one. NULL when memory runs out.
static cached *entry_for(lm_code_cache *cache, const lm_layer_structure *s) {
    const uint32_t *key = cache->stack->keys.items + s->first;
    size_t bytes = s->length * sizeof *key;
    if (!make_room(cache)) return NULL;
    cached **bucket = &cache->buckets[s->hash % cache->bucket_count], *entry;
    for (entry = *bucket; entry; entry = entry->next)
        if (entry->hash == s->hash && entry->length == s->length &&
            memcmp(entry->key, key, bytes) == 0)
            return entry;
    if (!(entry = malloc(sizeof *entry + bytes))) return NULL;
    *entry = (cached){*bucket, s->hash,
                      .owner = s->has_shader ? lm_program_retain(cache->request->program) : NULL,
                      .length = s->length};
    memcpy(entry->key, key, bytes);
    cache->count++;
    return *bucket = entry;
}

bool lm_code_cache_find(lm_code_cache *cache, uint32_t structure) {
    cached *entry = entry_for(cache, &cache->stack->structures.items[structure]);
    if (!entry) return false;
    if (entry->code_count > MAX_CODES) drop_codes(cache, entry);
    entry->last_pass = cache->pass_number;
    cache->used_length += entry->code_length;
    cache->codes.items[structure] = entry->codes;
    return true;
}

static lm_code *compile(lm_code_cache *cache, lm_layer_request wanted, const lm_word *uniforms,
                        limn_error *error) {
    lm_graph graph;
    lm_graph_init(&graph, uniforms);
    graph.backend = LM_BACKEND_PIXELS;
    lm_id outputs[LM_PLANES];
    lm_code *code = NULL;
    if (cache->stack->lower(cache->request->program, wanted, &graph, outputs, error))
        code = lm_code_create(&graph, outputs, cache->part == LM_LAYER_INK ? LM_PLANES : 1, LM_GRID,
                              error);
    lm_graph_free(&graph);
    return code;
}

bool lm_code_cache_compile(lm_code_cache *cache, const lm_layer *layer, const lm_word *uniforms,
                           limn_error *error) {
    const lm_layer_structure *s = &cache->stack->structures.items[layer->structure];
    cached *entry = entry_for(cache, s);
    lm_layer_code *made =
        entry ? calloc(1, sizeof *made + s->paths * sizeof *made->path_tables) : NULL;
    if (!made) return lm_fail_memory(error);
    lm_layer_request wanted = {s, cache->part, cache->stack->numbers.items + layer->first,
                               &cache->library, made->path_tables};
    if (!(made->code = compile(cache, wanted, uniforms, error))) {
        free(made);
        return false;
    }
    // An entry with a shader keeps its whole program alive, so that program's layers count too.
    size_t length = made->code->prelude.count + made->code->tape.count + s->length +
                    (s->has_shader ? cache->stack->layers.count : 0);
    entry->code_count++;
    entry->code_length += length;
    cache->kept_length += length;
    cache->used_length += length;
    made->next = entry->codes;
    cache->codes.items[layer->structure] = entry->codes = made;
    return true;
}
