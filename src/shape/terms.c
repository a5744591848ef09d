// Adding terms to a scene, and checking their arguments.
#include "shape/scene.h"

#include "path/edge_tree.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

void lm_scene_push_argument(limn_scene *scene, const char *maker, lm_argument argument) {
    if (!LM_PUSH(scene->arguments, argument))
        lm_scene_fail(scene, LIMN_ERROR_MEMORY, maker, "out of memory");
}

static bool is_angle(lm_argument_kind kind) {
    return kind == LM_ARGUMENT_SIN_COS || kind == LM_ARGUMENT_COS_SIN;
}
static bool is_count(lm_argument_kind kind) {
    return kind == LM_ARGUMENT_COUNT || kind == LM_ARGUMENT_WHOLE;
}

static void check_number(limn_scene *scene, const char *maker, const lm_given *given,
                         float number) {
    if (!isfinite(number))
        lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, maker, "%s is %s", given->name,
                      isnan(number) ? "NaN" : "infinite");
    else if (given->kind == LM_ARGUMENT_SIZE && number < 0)
        lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, maker, "%s is negative (%g)", given->name,
                      number);
    else if (is_count(given->kind) && number < given->least)
        lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, maker, "%s is %g, and must be at least %g",
                      given->name, number, given->least);
    else if (is_angle(given->kind) && (number < 0 || number > (float)M_PI))
        lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, maker,
                      "%s is %g, and must be from 0 to pi radians", given->name, number);
}

static inline lm_argument number_argument(limn_scene *scene, const char *maker,
                                          const lm_given *given, float number) {
    bool is_usual = number <= FLT_MAX && number >= (given->kind == LM_ARGUMENT_SIZE ? 0 : -FLT_MAX);
    if (!is_usual || is_count(given->kind) || is_angle(given->kind))
        check_number(scene, maker, given, number);
    return (lm_argument){given->name, (uint8_t)given->kind, .number = number};
}

static inline lm_argument term_argument(limn_scene *scene, const char *maker, const lm_given *given,
                                        limn_shape handle) {
    if (handle.scene && handle.scene != scene)
        lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, maker, "'%s' belongs to another scene",
                      given->name);
    else if (!handle.scene || handle.id == 0 || handle.id >= scene->terms.count ||
             (scene->terms.items[handle.id].width > 1) != (given->kind == LM_ARGUMENT_COLOR))
        lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, maker, "'%s' is not a %s that limn made",
                      given->name, given->kind == LM_ARGUMENT_COLOR ? "colour" : "shape");
    return (lm_argument){given->name, (uint8_t)given->kind, true, .term = handle.id};
}

// Writes up to four arguments, and returns their end.
static inline lm_argument *write_given(limn_scene *scene, const char *maker, const lm_given *given,
                                       lm_argument *to) {
    const limn_color *color = given->color;
    if (given->shape) {
        *to++ = term_argument(scene, maker, given, *given->shape);
    } else if (!color) {
        *to++ = number_argument(scene, maker, given, given->number);
    } else if (color->varying.scene || color->varying.id) {
        *to++ = term_argument(scene, maker, given, color->varying);
    } else {
        float channels[] = {color->red, color->green, color->blue, color->alpha};
        for (int i = 0; i < 4; i++) *to++ = number_argument(scene, maker, given, channels[i]);
    }
    return to;
}

// A repetition makes each copy of its shape at a point of its own. A polar copy's point takes ten
// nodes or more.
static inline float least_nodes_of(const limn_scene *scene, const lm_term *term) {
    float most = 1;
    for (const lm_argument *a = scene->arguments.items + term->first, *end = a + term->count;
         a < end; a++)
        if (a->is_term && scene->extents.items[a->term].least_nodes > most)
            most = scene->extents.items[a->term].least_nodes;
    if (term->kind != LM_TERM_TRANSFORM || term->number == 1) return most;
    return (float)term->number * (most + (term->number == 3 ? 10 : 0));
}

static inline limn_shape finish_term(limn_scene *scene, const lm_term *term, size_t first) {
    size_t id = scene->terms.count;
    if (id == LM_MAX_TERMS || scene->arguments.count > 8 * (size_t)LM_MAX_TERMS)
        return lm_scene_fail(scene, LIMN_ERROR_LIMIT, term->maker,
                             "the scene is past the limit of %d shapes and operations",
                             LM_MAX_TERMS);
    if (!lm_scene_is_sound(scene) || !LM_RESERVE_AMPLY(scene->extents, id + 1) ||
        !LM_RESERVE_AMPLY(scene->terms, id + 1))
        return lm_scene_fail(scene, LIMN_ERROR_MEMORY, term->maker, "out of memory");
    lm_term *added = &scene->terms.items[id];
    *added = (lm_term){term->kind,
                       term->width,
                       term->maker,
                       term->function,
                       term->number,
                       (uint32_t)first,
                       (uint32_t)(scene->arguments.count - first)};
    scene->extents.items[id] = (lm_extent){.least_nodes = least_nodes_of(scene, added)};
    scene->terms.count = scene->extents.count = id + 1;
    return (limn_shape){scene, (uint32_t)id};
}

limn_shape lm_scene_finish_term(limn_scene *scene, lm_term term, size_t first) {
    return finish_term(scene, &term, first);
}

limn_shape lm_scene_add(limn_scene *scene, lm_term term, const lm_given *given, size_t count) {
    for (size_t i = 0; !scene && i < count; i++)
        scene = given[i].shape   ? given[i].shape->scene
                : given[i].color ? given[i].color->varying.scene
                                 : NULL;
    if (!lm_scene_is_sound(scene)) return (limn_shape){scene, 0};
    size_t first = scene->arguments.count;
    if (!LM_RESERVE_AMPLY(scene->arguments, first + 4 * count + 1))
        return lm_scene_fail(scene, LIMN_ERROR_MEMORY, term.maker, "out of memory");
    lm_argument *end = scene->arguments.items + first;
    for (size_t i = 0; i < count; i++) end = write_given(scene, term.maker, &given[i], end);
    scene->arguments.count = (size_t)(end - scene->arguments.items);
    return finish_term(scene, &term, first);
}

limn_shape lm_scene_add_vertices(limn_scene *scene, lm_term term, const limn_vec2 *vertices,
                                 size_t count) {
    size_t first = scene->arguments.count;
    lm_given vertex = {.name = "a vertex"};
    for (size_t i = 0; i < count && lm_scene_is_sound(scene); i++) {
        lm_scene_push_argument(scene, term.maker,
                               number_argument(scene, term.maker, &vertex, vertices[i].x));
        lm_scene_push_argument(scene, term.maker,
                               number_argument(scene, term.maker, &vertex, vertices[i].y));
    }
    return lm_with_extent(lm_scene_finish_term(scene, term, first),
                          lm_points_box(&vertices->x, count));
}

limn_shape lm_scene_add_path(limn_scene *scene, const limn_path *path, const char *maker) {
    if (!lm_scene_is_sound(scene)) return (limn_shape){scene, 0};
    if (path->edges.count == 0) return limn_constant(scene, FLT_MAX);
    if (!lm_edge_tree_of(path) || !LM_RESERVE(scene->paths, scene->paths.count + 1))
        return lm_scene_fail(scene, LIMN_ERROR_MEMORY, maker, "out of memory");
    lm_term term = {LM_TERM_PATH, 1, maker, NULL, (uint32_t)scene->paths.count, 0, 0};
    scene->paths.items[scene->paths.count++] = lm_path_retain(path);
    limn_bounds b = path->bounds;
    return lm_with_extent(lm_scene_finish_term(scene, term, scene->arguments.count),
                          lm_shape_box(b.x0, b.y0, b.x1, b.y1));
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
    // A term of the two handles is added only to check them. The changed copy then replaces it.
    limn_shape copy = LM_ADD(NULL, LM_TERM(VALUES, 1, NULL, 0), LM_SHAPE(shape), LM_SHAPE(value));
    limn_scene *scene = copy.scene;
    if (!copy.id) return copy;
    lm_term term = scene->terms.items[shape.id];
    size_t first = scene->arguments.count = scene->terms.items[--scene->terms.count].first;
    scene->extents.count--;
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
        lm_scene_push_argument(scene, __func__, a);
    }
    if (is_found) return lm_scene_finish_term(scene, term, first);
    return lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, __func__,
                         "%s has no argument '%.64s'; it has %s", term.maker,
                         argument ? argument : "", *names ? names : "none that can vary");
}
