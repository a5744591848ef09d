// Making, clearing and copying scenes, and recording their first error.
#include "shape/scene.h"

#include "path/path.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

limn_scene *limn_scene_create(void) {
    limn_scene *scene = calloc(1, sizeof *scene);
    if (scene && LM_PUSH(scene->terms, (lm_term){0}) && LM_PUSH(scene->extents, (lm_extent){0})) {
        scene->word_count = LM_SCENE_FIRST_SLOT;
        return scene;
    }
    limn_scene_destroy(scene);
    return NULL;
}

void limn_scene_clear(limn_scene *scene) {
    if (!scene) return;
    for (size_t i = 0; i < scene->shaders.count; i++)
        limn_program_destroy(scene->shaders.items[i].program);
    for (size_t i = 0; i < scene->paths.count; i++) limn_path_destroy(scene->paths.items[i]);
    scene->terms.count = scene->extents.count = 1;
    scene->arguments.count = scene->params.count = scene->shaders.count = scene->paths.count = 0;
    scene->renumbering.count = scene->layers.count = scene->clips.count = 0;
    lm_name_index_clear(&scene->param_names);
    scene->word_count = LM_SCENE_FIRST_SLOT;
    scene->texture_count = 0;
    scene->state = (lm_paint_state){0};
    scene->error.status = LIMN_OK;
}

void limn_scene_destroy(limn_scene *scene) {
    if (!scene) return;
    limn_scene_clear(scene);
    free(scene->terms.items);
    free(scene->extents.items);
    free(scene->arguments.items);
    free(scene->params.items);
    lm_name_index_free(&scene->param_names);
    free(scene->shaders.items);
    free(scene->paths.items);
    free(scene->renumbering.items);
    free(scene->layers.items);
    free(scene->clips.items);
    free(scene);
}

void limn_scene_use_pixels(limn_scene *scene) {
    if (scene && !scene->is_y_down && scene->terms.count > 1)
        lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, __func__,
                      "it must come before the scene's first shape");
    if (scene) scene->is_y_down = true;
}

#define COPY(to, from)                                 \
    (!(from).count || (LM_RESERVE(to, (from).count) && \
                       ((to).count = (from).count,     \
                        memcpy((to).items, (from).items, (from).count * sizeof *(from).items))))

static bool copy_terms(limn_scene *copy, const limn_scene *scene) {
    return COPY(copy->terms, scene->terms) && COPY(copy->extents, scene->extents) &&
           COPY(copy->arguments, scene->arguments) && COPY(copy->layers, scene->layers);
}

limn_scene *lm_scene_copy(const limn_scene *scene, bool with_terms) {
    limn_scene *copy = limn_scene_create();
    if (!copy || (with_terms && !copy_terms(copy, scene)) || !COPY(copy->params, scene->params) ||
        !COPY(copy->renumbering, scene->renumbering) ||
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
