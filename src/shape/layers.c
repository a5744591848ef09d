// Adding a scene's paint layers, with their clips, groups, blend modes and ids.
#include "shape/scene.h"

static void add_layer(limn_scene *scene, lm_scene_layer layer, const char *maker) {
    layer.blend = scene->state.blends[scene->state.depth];
    if (scene->layers.count == LM_MAX_TERMS)
        lm_scene_fail(scene, LIMN_ERROR_LIMIT, maker,
                      "the scene is past the limit of %d paint layers", LM_MAX_TERMS);
    else if (!LM_RESERVE_AMPLY(scene->layers, scene->layers.count + 1) ||
             !LM_PUSH(scene->layers, layer))
        lm_scene_fail(scene, LIMN_ERROR_MEMORY, maker, "out of memory");
}

static limn_number clipped(limn_scene *scene, limn_number coverage, const char *maker) {
    if (scene->clips.count == 0) return coverage;
    limn_number clip = {scene, scene->clips.items[scene->clips.count - 1]};
    return lm_with_extent(LM_ADD(scene,
                                 ((lm_term){LM_TERM_OPERATION, 1, maker, NULL, LM_OP_MUL, 0, 0}),
                                 LM_SHAPE(coverage), LM_SHAPE(clip)),
                          lm_extent_product(lm_extent_of(coverage), lm_extent_of(clip)));
}

static void paint(limn_scene *scene, limn_number coverage, limn_color color, const char *maker) {
    if (!scene) return;
    coverage = clipped(scene, coverage, maker);
    limn_shape ink = LM_ADD(scene, ((lm_term){LM_TERM_CALL, 4, maker, "limnLayer", 0, 0, 0}),
                            LM_COLOR(color), LM_SHAPE(coverage));
    if (ink.id)
        add_layer(scene, (lm_scene_layer){scene->state.id, {ink.id}, .kind = LM_LAYER_PAINT},
                  maker);
}

void limn_paint(limn_scene *scene, limn_number coverage, limn_color color) {
    paint(scene, coverage, color, __func__);
}

void limn_background(limn_scene *scene, limn_color color) {
    paint(scene, limn_constant(scene, 1), color, __func__);
}

void limn_fill(limn_scene *scene, limn_shape shape, limn_color color) {
    paint(scene, lm_cover_fill(scene, shape, __func__), color, __func__);
}

void limn_stroke(limn_scene *scene, limn_shape shape, float width, limn_color color) {
    paint(scene, lm_cover_stroke(scene, shape, width, __func__), color, __func__);
}

void limn_set_blend(limn_scene *scene, limn_blend blend) {
    if ((unsigned)blend > LIMN_BLEND_SCREEN)
        lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, __func__, "there is no blend mode %d",
                      (int)blend);
    else if (scene)
        scene->state.blends[scene->state.depth] = (uint8_t)blend;
}

void limn_set_id(limn_scene *scene, uint64_t id) {
    if (scene) scene->state.id = id;
}

void limn_push_clip(limn_scene *scene, limn_shape shape) {
    if (!scene) return;
    limn_number clip = clipped(scene, lm_cover_fill(scene, shape, __func__), __func__);
    if (!LM_PUSH(scene->clips, clip.id))
        lm_scene_fail(scene, LIMN_ERROR_MEMORY, __func__, "out of memory");
}

void limn_pop_clip(limn_scene *scene) {
    if (scene && scene->clips.count > 0)
        scene->clips.count--;
    else
        lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, __func__, "no clip was pushed");
}

void limn_push_group(limn_scene *scene) {
    if (!scene || scene->state.depth == LIMN_MAX_GROUP_DEPTH) {
        lm_scene_fail(scene, LIMN_ERROR_LIMIT, __func__,
                      "groups are past the limit of %d within each other", LIMN_MAX_GROUP_DEPTH);
        return;
    }
    scene->state.blends[++scene->state.depth] = LIMN_BLEND_NORMAL;
    add_layer(scene, (lm_scene_layer){.kind = LM_LAYER_PUSH}, __func__);
}

void limn_pop_group(limn_scene *scene, float opacity) {
    if (!scene || scene->state.depth == 0) {
        lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, __func__, "no group was pushed");
    } else if (!(opacity >= 0 && opacity <= 1)) {
        lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, __func__,
                      "opacity is %g, and must be from 0 to 1", opacity);
    } else {
        scene->state.depth--;
        add_layer(scene, (lm_scene_layer){.opacity = opacity, .kind = LM_LAYER_POP}, __func__);
    }
}
