// A scene as a program, which keeps a copy of it to lower from.
#include "shape/lower.h"
#include "shape/shader.h"
#include "shape/style.h"

#include <stdlib.h>

typedef struct recipe {
    limn_scene *scene;
    lm_scene_request request; // without its point
} recipe;

static void free_recipe(void *block) {
    limn_scene_destroy(((recipe *)block)->scene);
    free(block);
}

static lm_id through_view(lm_graph *g, lm_op axis, uint32_t centre, uint32_t half_size) {
    lm_id offset = lm_op2(g, LM_OP_SUB, lm_coordinate(g, axis),
                          lm_uniform(g, LM_FLOAT, LM_SCENE_VIEW_SLOT + half_size));
    lm_id pixel = lm_uniform(g, LM_FLOAT, LM_SCENE_VIEW_SLOT + LM_VIEW_PIXEL);
    return lm_op2(g, LM_OP_ADD, lm_uniform(g, LM_FLOAT, LM_SCENE_VIEW_SLOT + centre),
                  lm_op2(g, LM_OP_MUL, offset, pixel));
}

static bool lower_picture(const limn_program *program, lm_graph *graph, lm_id color[4],
                          limn_error *error) {
    const recipe *r = program->recipe;
    lm_scene_request request = r->request;
    request.x = through_view(graph, LM_OP_X, LM_VIEW_X, LM_VIEW_HALF_WIDTH);
    request.y = through_view(graph, LM_OP_Y, LM_VIEW_Y, LM_VIEW_HALF_HEIGHT);
    if (request.term) return lm_lower_scene(r->scene, request, graph, color, error);
    for (int i = 0; i < 4; i++) color[i] = lm_float(graph, 0.0f);
    return true;
}

static bool lower_field(const limn_program *program, lm_graph *graph, lm_id value[4],
                        limn_error *error) {
    const recipe *r = program->recipe;
    lm_scene_request request = {.term = r->request.term,
                                .x = lm_coordinate(graph, LM_OP_X),
                                .y = lm_coordinate(graph, LM_OP_Y)};
    return lm_lower_scene(r->scene, request, graph, value, error);
}

static bool list_params(limn_program *program, limn_scene *scene) {
    size_t count = scene->params.count;
    if (!(program->params = calloc(count + 1, sizeof *program->params))) return false;
    program->param_count = count + 1;
    for (size_t i = 0; i < count; i++) {
        lm_scene_param *own = &scene->params.items[i];
        program->params[i] = own->param;
        if (own->param.info.param.name) continue;
        program->params[i].info.param.name = own->own_name;
        program->params[i].info.initial = &own->initial;
    }
    limn_parameter_info view = {
        LM_VIEW_UNIFORM, LIMN_PARAMETER_FLOAT, LIMN_ROLE_NONE, 3, 1, 2, true, false};
    program->params[count] =
        (lm_program_param){{view, LM_SCENE_VIEW_SLOT, LM_VIEW_WORDS, 0, NULL}, .is_view = true};
    return true;
}

static limn_program *compile(const limn_scene *scene, lm_scene_request request, limn_error *error) {
    if (scene->error.status) {
        if (error) *error = scene->error;
        return NULL;
    }
    limn_program *program = lm_program_create(error);
    if (!program) return NULL;
    program->word_count = scene->word_count;
    program->texture_count = scene->texture_count;
    program->lower_picture = lower_picture;
    program->lower_field = request.has_style ? lower_field : NULL;
    program->free_recipe = free_recipe;
    recipe *r = program->recipe = malloc(sizeof *r);
    if (r) *r = (recipe){lm_scene_copy(scene), request};
    if (r && r->scene && list_params(program, r->scene)) return lm_program_finish(program, error);
    limn_program_destroy(program);
    lm_fail_memory(error);
    return NULL;
}

limn_program *limn_compile(const limn_scene *scene, limn_error *error) {
    if (scene) return compile(scene, (lm_scene_request){.term = scene->picture.varying.id}, error);
    lm_error_set(error, LIMN_ERROR_MEMORY,
                 "the scene is NULL, as limn_scene_create leaves it when out of memory");
    return NULL;
}

limn_program *limn_compile_shape(limn_shape shape, limn_style style, limn_error *error) {
    const limn_scene *scene = shape.scene;
    if (!lm_style_function(style))
        lm_error_set(error, LIMN_ERROR_ARGUMENT, "there is no style %d", (int)style);
    else if (!scene)
        lm_error_set(error, LIMN_ERROR_MEMORY,
                     "the shape has no scene: it is unset, or limn_scene_create ran out of memory");
    else if (!scene->error.status &&
             (shape.id >= scene->terms.count || scene->terms.items[shape.id].width != 1))
        lm_error_set(error, LIMN_ERROR_ARGUMENT, "this is not a shape that limn made");
    else
        return compile(
            scene, (lm_scene_request){.term = shape.id, .has_style = true, .style = style}, error);
    return NULL;
}
