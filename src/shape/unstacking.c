// Adding the terms that a stack's keys stand for, and the terms that blend or pick paint layers.
#include "shape/stacking.h"

#include <stdlib.h>
#include <string.h>

static const char maker[] = "limn_compile";

static uint32_t add_term(limn_scene *scene, lm_term term, const lm_argument *arguments,
                         size_t count) {
    size_t first = scene->arguments.count;
    for (size_t i = 0; i < count; i++) lm_scene_push_argument(scene, maker, arguments[i]);
    term.maker = maker;
    return lm_scene_finish_term(scene, term, first).id;
}

static uint32_t add_parameter(limn_scene *scene, uint32_t slot) {
    return add_term(scene, (lm_term){LM_TERM_PARAMETER, 1, .number = slot}, NULL, 0);
}

// The terms get consecutive ids, so an argument's place leads to its id.
uint32_t lm_add_structure(limn_scene *scene, const lm_stack *stack, const lm_layer_structure *s,
                          const lm_word *numbers, bool as_uniforms) {
    uint32_t first_uniform = (uint32_t)scene->terms.count, last = 0;
    for (uint32_t i = 0; as_uniforms && i < s->floats; i++)
        add_parameter(scene, s->shared_words + i);
    uint32_t before = (uint32_t)scene->terms.count - 1;
    uint32_t number = 0, parameter = s->floats, path = s->floats + s->parameters;
    for (const uint32_t *key = stack->keys.items + s->first + 1, *end = key + s->length - 1;
         key < end;) {
        lm_key_term head;
        memcpy(&head, key, sizeof head);
        key += LM_KEY_TERM_WORDS;
        lm_term term = {head.head & 15, head.head >> 4 & 15, maker, .number = head.head >> 8};
        if (term.kind != LM_TERM_SHADER) term.function = head.function;
        if (term.kind == LM_TERM_PATH) term.number = numbers[path++].u;
        if (term.kind == LM_TERM_PARAMETER)
            term.number = as_uniforms ? s->shared_words + parameter++ : numbers[parameter++].u;
        size_t first = scene->arguments.count;
        for (uint32_t i = 0; i < head.count && term.kind != LM_TERM_SHADER; i++) {
            uint32_t place = key[i] / LM_KEY_PLACE;
            lm_argument a = {"", key[i] % LM_KEY_PLACE, place || as_uniforms,
                             .term = before + place};
            if (!place) a.term = as_uniforms ? first_uniform + number++ : numbers[number++].u;
            lm_scene_push_argument(scene, maker, a);
        }
        key += head.count;
        last = lm_scene_finish_term(scene, term, first).id;
    }
    return last;
}

void lm_add_stack(limn_scene *scene, const lm_stack *stack) {
    for (size_t i = 0; i < stack->layers.count && lm_scene_is_sound(scene); i++) {
        const lm_layer *from = &stack->layers.items[i];
        lm_scene_layer layer = {.kind = from->kind, .blend = from->blend};
        if (from->kind == LM_LAYER_POP) layer.opacity = stack->numbers.items[from->first].f;
        if (from->kind == LM_LAYER_PAINT)
            layer.term = lm_add_structure(scene, stack, &stack->structures.items[from->structure],
                                          stack->numbers.items + from->first, false);
        if (!LM_PUSH(scene->layers, layer))
            lm_scene_fail(scene, LIMN_ERROR_MEMORY, maker, "out of memory");
    }
}

static lm_argument term_argument(uint32_t term) {
    return (lm_argument){"", LM_ARGUMENT_SHAPE, true, .term = term};
}

static bool calls(const lm_term *term, const char *function) {
    return term->function && strcmp(term->function, function) == 0;
}

// The distance that picking uses. For a coverage of a shape it is the distance to the shape, and
// for a product the greater of its factors' distances. Any other coverage is hit where it is above
// 0.
static uint32_t add_distance(limn_scene *scene, uint32_t coverage, const uint32_t *distances) {
    lm_term term = scene->terms.items[coverage];
    lm_argument a[2] = {term_argument(coverage)};
    if (term.kind == LM_TERM_OPERATION && term.number == LM_OP_MUL) {
        for (uint32_t i = 0; i < 2; i++)
            a[i] = term_argument(distances[scene->arguments.items[term.first + i].term]);
        return add_term(scene, (lm_term){LM_TERM_OPERATION, 1, .number = LM_OP_MAX}, a, 2);
    }
    if (calls(&term, "coverFill") || calls(&term, "coverShadow") || calls(&term, "coverGlow"))
        return scene->arguments.items[term.first].term;
    if (!calls(&term, "coverStroke"))
        return add_term(scene, (lm_term){LM_TERM_CALL, 1, .function = "limnHit"}, a, 1);
    memcpy(a, scene->arguments.items + term.first, sizeof a);
    return add_term(scene, (lm_term){LM_TERM_CALL, 1, .function = "opShell"}, a, 2);
}

// Only the terms that the last one uses are lowered, so it does no harm to take each as a coverage.
uint32_t lm_add_hit(limn_scene *scene, uint32_t layer_term) {
    uint32_t *distances = calloc(layer_term + 1, sizeof *distances), result = 0;
    if (!distances) return lm_scene_fail(scene, LIMN_ERROR_MEMORY, maker, "out of memory").id;
    for (uint32_t i = 1; i < layer_term && lm_scene_is_sound(scene); i++)
        distances[i] = add_distance(scene, i, distances);
    const lm_term *layer = &scene->terms.items[layer_term];
    if (lm_scene_is_sound(scene))
        result = distances[scene->arguments.items[layer->first + layer->count - 1].term];
    free(distances);
    return result;
}

// Returns how many arguments it takes. Term 0 is clear.
static size_t put_color(lm_argument *to, uint32_t term) {
    for (int i = 0; i < 4; i++)
        to[i] = (lm_argument){"", LM_ARGUMENT_COLOR, term != 0, .term = term};
    return term ? 1 : 4;
}

uint32_t lm_add_picture(limn_scene *scene) {
    static const char *const blends[] = {[LIMN_BLEND_NORMAL] = "paintOver",
                                         [LIMN_BLEND_ADD] = "limnBlendAdd",
                                         [LIMN_BLEND_MULTIPLY] = "limnBlendMultiply",
                                         [LIMN_BLEND_SCREEN] = "limnBlendScreen"};
    uint32_t pictures[LIMN_MAX_GROUP_DEPTH + 1] = {0}, *top = pictures;
    for (size_t i = 0; i < scene->layers.count && lm_scene_is_sound(scene); i++) {
        lm_scene_layer layer = scene->layers.items[i];
        if (layer.kind == LM_LAYER_PUSH) {
            *++top = 0;
            continue;
        }
        top -= layer.kind == LM_LAYER_POP;
        lm_argument arguments[4 + 4 + 1]; // the colour under it, its own, and its coverage
        size_t count = put_color(arguments, *top);
        if (layer.kind == LM_LAYER_POP) {
            count += put_color(arguments + count, top[1]);
            arguments[count++] = (lm_argument){"", LM_ARGUMENT_REAL, .number = layer.opacity};
        } else {
            const lm_term *term = &scene->terms.items[layer.term];
            memcpy(arguments + count, scene->arguments.items + term->first,
                   term->count * sizeof *arguments);
            count += term->count;
        }
        *top = add_term(scene, (lm_term){LM_TERM_CALL, 4, .function = blends[layer.blend]},
                        arguments, count);
    }
    return *pictures;
}
