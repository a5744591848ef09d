// Adding terms to a scene, and checking their arguments.
#include "shape/scene.h"

#include "path/edge_tree.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

limn_scene *limn_scene_create(void) {
    limn_scene *scene = calloc(1, sizeof *scene);
    if (!scene) return NULL;
    scene->word_count = LM_SCENE_FIRST_SLOT;
    if (LM_PUSH(scene->terms, (lm_term){0})) return scene;
    free(scene);
    return NULL;
}

void limn_scene_destroy(limn_scene *scene) {
    if (!scene) return;
    for (size_t i = 0; i < scene->shaders.count; i++)
        limn_program_destroy(scene->shaders.items[i].program);
    for (size_t i = 0; i < scene->paths.count; i++) limn_path_destroy(scene->paths.items[i]);
    free(scene->terms.items);
    free(scene->arguments.items);
    free(scene->params.items);
    lm_name_index_free(&scene->param_names);
    free(scene->shaders.items);
    free(scene->paths.items);
    free(scene->renumbering.items);
    free(scene);
}

#define COPY(to, from)                                 \
    (!(from).count || (LM_RESERVE(to, (from).count) && \
                       ((to).count = (from).count,     \
                        memcpy((to).items, (from).items, (from).count * sizeof *(from).items))))

limn_scene *lm_scene_copy(const limn_scene *scene) {
    limn_scene *copy = calloc(1, sizeof *copy);
    if (!copy || !COPY(copy->terms, scene->terms) || !COPY(copy->arguments, scene->arguments) ||
        !COPY(copy->params, scene->params) || !COPY(copy->renumbering, scene->renumbering) ||
        !LM_RESERVE(copy->paths, scene->paths.count) || !COPY(copy->shaders, scene->shaders)) {
        limn_scene_destroy(copy);
        return NULL;
    }
    for (size_t i = 0; i < copy->shaders.count; i++)
        lm_program_retain(copy->shaders.items[i].program);
    for (size_t i = 0; i < scene->paths.count; i++)
        copy->paths.items[copy->paths.count++] = lm_path_retain(scene->paths.items[i]);
    return copy;
}

limn_shape lm_scene_fail(limn_scene *scene, limn_status status, const char *maker,
                         const char *format, ...) {
    if (!lm_scene_is_sound(scene)) return (limn_shape){scene, 0};
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    lm_error_set(&scene->error, status, "%s: %s", maker, cause);
    return (limn_shape){scene, 0};
}

static void push(limn_scene *scene, const char *maker, lm_argument argument) {
    if (!LM_PUSH(scene->arguments, argument))
        lm_scene_fail(scene, LIMN_ERROR_MEMORY, maker, "out of memory");
}

static void push_number(limn_scene *scene, const char *maker, const lm_given *given, float number) {
    bool is_angle = given->kind == LM_ARGUMENT_SIN_COS || given->kind == LM_ARGUMENT_COS_SIN;
    bool is_count = given->kind == LM_ARGUMENT_COUNT || given->kind == LM_ARGUMENT_WHOLE;
    if (!isfinite(number))
        lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, maker, "%s is %s", given->name,
                      isnan(number) ? "NaN" : "infinite");
    else if (given->kind == LM_ARGUMENT_SIZE && number < 0)
        lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, maker, "%s is negative (%g)", given->name,
                      number);
    else if (is_count && number < given->least)
        lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, maker, "%s is %g, and must be at least %g",
                      given->name, number, given->least);
    else if (is_angle && (number < 0 || number > (float)M_PI))
        lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, maker,
                      "%s is %g, and must be from 0 to pi radians", given->name, number);
    push(scene, maker, (lm_argument){given->name, (uint8_t)given->kind, .number = number});
}

static void push_term(limn_scene *scene, const char *maker, const lm_given *given,
                      limn_shape handle) {
    if (handle.scene && handle.scene != scene)
        lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, maker, "'%s' belongs to another scene",
                      given->name);
    else if (!handle.scene || handle.id == 0 || handle.id >= scene->terms.count ||
             (scene->terms.items[handle.id].width > 1) != (given->kind == LM_ARGUMENT_COLOR))
        lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, maker, "'%s' is not a %s that limn made",
                      given->name, given->kind == LM_ARGUMENT_COLOR ? "colour" : "shape");
    push(scene, maker, (lm_argument){given->name, (uint8_t)given->kind, true, .term = handle.id});
}

static void push_given(limn_scene *scene, const char *maker, const lm_given *given) {
    const limn_color *color = given->color;
    if (given->shape) {
        push_term(scene, maker, given, *given->shape);
    } else if (!color) {
        push_number(scene, maker, given, given->number);
    } else if (color->varying.scene || color->varying.id) {
        push_term(scene, maker, given, color->varying);
    } else {
        float channels[] = {color->red, color->green, color->blue, color->alpha};
        for (int i = 0; i < 4; i++) push_number(scene, maker, given, channels[i]);
    }
}

// The term takes the arguments from `first` on.
static limn_shape finish(limn_scene *scene, lm_term term, size_t first) {
    if (scene->terms.count == LM_MAX_TERMS || scene->arguments.count > 8 * (size_t)LM_MAX_TERMS)
        return lm_scene_fail(scene, LIMN_ERROR_LIMIT, term.maker,
                             "the scene is past the limit of %d shapes and operations",
                             LM_MAX_TERMS);
    term.first = (uint32_t)first;
    term.count = (uint32_t)(scene->arguments.count - first);
    if (!lm_scene_is_sound(scene) || !LM_PUSH(scene->terms, term))
        return lm_scene_fail(scene, LIMN_ERROR_MEMORY, term.maker, "out of memory");
    return (limn_shape){scene, (uint32_t)scene->terms.count - 1};
}

limn_shape lm_scene_add(limn_scene *scene, lm_term term, const lm_given *given, size_t count) {
    for (size_t i = 0; !scene && i < count; i++)
        scene = given[i].shape   ? given[i].shape->scene
                : given[i].color ? given[i].color->varying.scene
                                 : NULL;
    if (!lm_scene_is_sound(scene)) return (limn_shape){scene, 0};
    size_t first = scene->arguments.count;
    for (size_t i = 0; i < count; i++) push_given(scene, term.maker, &given[i]);
    return finish(scene, term, first);
}

limn_shape lm_scene_add_vertices(limn_scene *scene, lm_term term, const limn_vec2 *vertices,
                                 size_t count) {
    size_t first = scene->arguments.count;
    lm_given vertex = {.name = "a vertex"};
    for (size_t i = 0; i < count && lm_scene_is_sound(scene); i++) {
        push_number(scene, term.maker, &vertex, vertices[i].x);
        push_number(scene, term.maker, &vertex, vertices[i].y);
    }
    return finish(scene, term, first);
}

limn_shape lm_scene_add_path(limn_scene *scene, const limn_path *path, const char *maker) {
    if (!lm_scene_is_sound(scene)) return (limn_shape){scene, 0};
    if (path->edges.count == 0) return limn_constant(scene, FLT_MAX);
    if (!lm_edge_tree_of(path) || !LM_RESERVE(scene->paths, scene->paths.count + 1))
        return lm_scene_fail(scene, LIMN_ERROR_MEMORY, maker, "out of memory");
    lm_term term = {LM_TERM_PATH, 1, maker, NULL, (uint32_t)scene->paths.count, 0, 0};
    scene->paths.items[scene->paths.count++] = lm_path_retain(path);
    return finish(scene, term, scene->arguments.count);
}

limn_shape limn_path_shape(limn_scene *scene, const limn_path *path) {
    return path ? lm_scene_add_path(scene, path, __func__)
                : lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, __func__, "the path is NULL");
}

static bool can_vary(const lm_term *term, const lm_argument *argument) {
    return argument->kind < LM_ARGUMENT_SHAPE && term->kind != LM_TERM_POLYGON &&
           term->kind != LM_TERM_POLYLINE;
}

limn_shape limn_with(limn_shape shape, const char *argument, limn_number value) {
    // Adding a term of the two checks them, and it then becomes the changed copy.
    limn_shape copy = LM_ADD(NULL, LM_TERM(VALUES, 1, NULL, 0), LM_SHAPE(shape), LM_SHAPE(value));
    limn_scene *scene = copy.scene;
    if (!copy.id) return copy;
    lm_term term = scene->terms.items[shape.id];
    size_t first = scene->arguments.count = scene->terms.items[--scene->terms.count].first;
    char names[256] = "";
    bool is_found = false;
    for (uint32_t i = 0; i < term.count; i++) {
        lm_argument a = scene->arguments.items[term.first + i];
        size_t used = strlen(names);
        if (can_vary(&term, &a))
            (void)snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "", a.name);
        if (can_vary(&term, &a) && argument && strcmp(a.name, argument) == 0) {
            a = (lm_argument){a.name, a.kind, true, .term = value.id};
            is_found = true;
        }
        push(scene, __func__, a);
    }
    if (is_found) return finish(scene, term, first);
    return lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, __func__,
                         "%s has no argument '%.64s'; it has %s", term.maker,
                         argument ? argument : "", *names ? names : "none that can vary");
}
