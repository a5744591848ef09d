// Splitting each paint layer into its structure and its numbers.
#include "shape/stacking.h"

#include <stdlib.h>
#include <string.h>

typedef struct visit {
    uint32_t term, next; // the next of its arguments to visit
} visit;

typedef LM_ARRAY(lm_word) words;

typedef struct stacker {
    lm_stack *stack;
    const limn_scene *scene;
    uint32_t *places;        // for each term: `written` just after it was last written
    uint32_t written, start; // terms so far, and before this layer
    LM_ARRAY(visit) visits;
    words parameters, paths; // of this layer
    bool has_shader;
    uint64_t hash;
    uint32_t *buckets; // one more than a structure's index, or 0
    size_t bucket_count;
    // The LM_LAYER_PUSH of each open group, from index 1 up to `depth`.
    uint32_t groups[LIMN_MAX_GROUP_DEPTH + 1], depth;
} stacker;

static const limn_bounds everywhere = {-INFINITY, -INFINITY, INFINITY, INFINITY};

static bool write_term(stacker *k, uint32_t id) {
    const limn_scene *scene = k->scene;
    const lm_term *term = &scene->terms.items[id];
    lm_stack *stack = k->stack;
    words *own = term->kind == LM_TERM_PARAMETER ? &k->parameters
                 : term->kind == LM_TERM_PATH    ? &k->paths
                                                 : NULL;
    lm_key_term head = {term->kind | (uint32_t)term->width << 4 | (own ? 0 : term->number << 8),
                        term->count,
                        {term->function}};
    const lm_scene_shader *shader =
        term->kind == LM_TERM_SHADER ? &scene->shaders.items[term->number] : NULL;
    if (shader) {
        head.shader = shader->program;
        head.count = shader->program->word_count + shader->program->texture_count;
        k->has_shader = true;
    }
    if (!LM_RESERVE(stack->keys, stack->keys.count + LM_KEY_TERM_WORDS + head.count) ||
        !LM_RESERVE_AMPLY(stack->numbers, stack->numbers.count + term->count) ||
        (own && !LM_PUSH(*own, (lm_word){term->number})))
        return false;
    uint32_t *key = (uint32_t *)memcpy(stack->keys.items + stack->keys.count, &head, sizeof head) +
                    LM_KEY_TERM_WORDS;
    stack->keys.count += LM_KEY_TERM_WORDS + head.count;
    if (shader) memcpy(key, scene->renumbering.items + shader->slots, head.count * sizeof *key);
    const lm_argument *arguments = scene->arguments.items + term->first;
    const uint32_t *places = k->places, start = k->start;
    lm_word *number = stack->numbers.items + stack->numbers.count;
    uint64_t hash = (uintptr_t)head.function + head.head;
    for (uint32_t i = 0, count = term->count; i < count; i++) {
        lm_argument a = arguments[i];
        uint32_t word = a.kind + (a.is_term ? LM_KEY_PLACE * (places[a.term] - start) : 0);
        key[i] = word;
        hash = 9 * hash + word;
        if (!a.is_term) *number++ = lm_float_word(a.number);
    }
    stack->numbers.count = (size_t)(number - stack->numbers.items);
    k->hash = ((k->hash << 23 | k->hash >> 41) ^ hash) * 0x9e3779b97f4a7c15u;
    k->places[id] = ++k->written;
    return true;
}

static bool write_terms(stacker *k, uint32_t root) {
    k->start = k->written;
    for (visit at = {root, 0};;) {
        const lm_term *term = &k->scene->terms.items[at.term];
        const lm_argument *arguments = k->scene->arguments.items;
        while (at.next < term->count &&
               (!arguments[term->first + at.next].is_term ||
                k->places[arguments[term->first + at.next].term] > k->start))
            at.next++;
        if (at.next < term->count) {
            if (!LM_PUSH(k->visits, (visit){at.term, at.next + 1})) return false;
            at = (visit){arguments[term->first + at.next].term, 0};
            continue;
        }
        if (!write_term(k, at.term)) return false;
        if (k->visits.count == 0) return true;
        at = k->visits.items[--k->visits.count];
    }
}

static uint32_t *bucket_for(const stacker *k, const lm_layer_structure *wanted) {
    const uint32_t *keys = k->stack->keys.items;
    for (size_t at = (size_t)wanted->hash;; at++) {
        uint32_t *bucket = &k->buckets[at & (k->bucket_count - 1)];
        const lm_layer_structure *s = *bucket ? &k->stack->structures.items[*bucket - 1] : NULL;
        if (!s || (s->hash == wanted->hash && s->length == wanted->length &&
                   memcmp(keys + s->first, keys + wanted->first, s->length * sizeof *keys) == 0))
            return bucket;
    }
}

static bool make_room(stacker *k) {
    size_t count = k->stack->structures.count;
    if (2 * count < k->bucket_count) return true;
    free(k->buckets);
    k->bucket_count = count ? 4 * count : 64;
    if (!(k->buckets = calloc(k->bucket_count, sizeof *k->buckets))) return false;
    for (uint32_t i = 0; i < count; i++) *bucket_for(k, &k->stack->structures.items[i]) = i + 1;
    return true;
}

static bool append(lm_stack *stack, const words *more) {
    for (size_t i = 0; i < more->count; i++)
        if (!LM_PUSH(stack->numbers, more->items[i])) return false;
    return true;
}

// The key is written after the others, and is dropped again if it is one of them.
static bool split_layer(stacker *k, uint32_t root, lm_layer *layer) {
    lm_stack *stack = k->stack;
    lm_layer_structure s = {.first = (uint32_t)stack->keys.count};
    k->parameters.count = k->paths.count = 0;
    k->has_shader = false;
    k->hash = 0;
    if (!LM_PUSH(stack->keys, 0) || !write_terms(k, root) || !make_room(k)) return false;
    s.shared_words = k->has_shader ? k->scene->word_count : LM_SCENE_FIRST_SLOT;
    stack->keys.items[s.first] = 2 * s.shared_words + k->scene->is_y_down;
    s.length = (uint32_t)stack->keys.count - s.first;
    s.hash = k->hash ^ k->hash >> 32;
    uint32_t *bucket = bucket_for(k, &s);
    if (*bucket) {
        stack->keys.count = s.first;
    } else {
        s.floats = (uint32_t)stack->numbers.count - layer->first;
        s.parameters = (uint32_t)k->parameters.count;
        s.paths = (uint32_t)k->paths.count;
        s.has_shader = k->has_shader;
        if (!LM_PUSH(stack->structures, s)) return false;
        *bucket = (uint32_t)stack->structures.count;
    }
    layer->structure = *bucket - 1;
    return append(stack, &k->parameters) && append(stack, &k->paths);
}

static bool add_layer(stacker *k, lm_scene_layer from) {
    lm_stack *stack = k->stack;
    lm_layer layer = {LM_NO_BOUNDS, .first = (uint32_t)stack->numbers.count, .kind = from.kind,
                      .blend = from.blend};
    if (from.kind == LM_LAYER_PAINT) {
        const lm_term *term = &k->scene->terms.items[from.term];
        const lm_argument *coverage = &k->scene->arguments.items[term->first + term->count - 1],
                          *alpha = coverage - 1;
        const lm_extent *extent = &k->scene->extents.items[coverage->term];
        layer.box = extent->kind == LM_BOUNDED_COVER ? extent->box : everywhere;
        layer.may_be_opaque =
            from.blend == LIMN_BLEND_NORMAL && (alpha->is_term || alpha->number >= 1);
        if (!split_layer(k, from.term, &layer)) return false;
    } else if (from.kind == LM_LAYER_POP) {
        layer.box = stack->layers.items[k->groups[k->depth--]].box;
        if (!LM_PUSH(stack->numbers, lm_float_word(from.opacity))) return false;
    }
    if (k->depth > 0) {
        limn_bounds *group = &stack->layers.items[k->groups[k->depth]].box;
        *group = lm_bounds_join(layer.box, *group);
    }
    if (from.kind == LM_LAYER_PUSH) k->groups[++k->depth] = (uint32_t)stack->layers.count;
    if (from.id && !stack->ids &&
        !(stack->ids = calloc(k->scene->layers.count, sizeof *stack->ids)))
        return false;
    if (from.id) stack->ids[stack->layers.count] = from.id;
    stack->layers.items[stack->layers.count++] = layer;
    return true;
}

bool lm_stack_layers(lm_stack *stack, const limn_scene *scene, size_t most_terms,
                     limn_error *error) {
    stacker k = {stack, scene, .places = calloc(scene->terms.count, sizeof *k.places)};
    stack->view_slot = LM_SCENE_VIEW_SLOT;
    bool ok = k.places && LM_RESERVE_AMPLY(stack->layers, scene->layers.count), is_within = true;
    for (size_t i = 0; ok && is_within && i < scene->layers.count; i++) {
        ok = add_layer(&k, scene->layers.items[i]);
        is_within = k.written <= most_terms && stack->numbers.count <= 8 * most_terms;
    }
    free(k.places);
    free(k.visits.items);
    free(k.parameters.items);
    free(k.paths.items);
    free(k.buckets);
    if (!ok) return lm_fail_memory(error);
    return is_within ||
           lm_fail(error, LIMN_ERROR_LIMIT,
                   "with every paint layer written out, the scene is past the limit of "
                   "%zu shapes and operations",
                   most_terms);
}

void lm_stack_free(lm_stack *stack) {
    free(stack->layers.items);
    free(stack->ids);
    free(stack->numbers.items);
    free(stack->structures.items);
    free(stack->keys.items);
    *stack = (lm_stack){0};
}
