// A scene as a program. It keeps a copy of the scene to lower from, or a stack in place of the
// terms.
#include "shape/compile.h"

#include "shape/lower.h"
#include "shape/shader.h"
#include "shape/stacking.h"
#include "shape/style.h"

#include <stdlib.h>

// Up to this many paint layers are quicker to draw as one tape, and take little time to compile.
enum { MOST_LAYERS_IN_A_TAPE = 4 };

typedef struct recipe {
    limn_scene *scene;
    lm_scene_request request; // without its point
    lm_stack stack;
} recipe;

static void free_recipe(void *block) {
    recipe *r = block;
    limn_scene_destroy(r->scene);
    lm_stack_free(&r->stack);
    free(r);
}

static lm_id through_view(lm_graph *g, lm_op axis, lm_op sum, uint32_t centre, uint32_t half_size) {
    lm_id offset = lm_op2(g, LM_OP_SUB, lm_coordinate(g, axis),
                          lm_uniform(g, LM_FLOAT, LM_SCENE_VIEW_SLOT + half_size));
    lm_id pixel = lm_uniform(g, LM_FLOAT, LM_SCENE_VIEW_SLOT + LM_VIEW_PIXEL);
    return lm_op2(g, sum, lm_uniform(g, LM_FLOAT, LM_SCENE_VIEW_SLOT + centre),
                  lm_op2(g, LM_OP_MUL, offset, pixel));
}

// `scene` may be NULL or have failed, when memory has run out.
static bool lower_in_view(const limn_program *program, const limn_scene *scene,
                          lm_scene_request request, lm_graph *graph, lm_id outputs[4],
                          limn_error *error) {
    if (!scene) return lm_fail_memory(error);
    if (scene->error.status) return lm_fail(error, scene->error.status, "%s", scene->error.message);
    request.x = through_view(graph, LM_OP_X, LM_OP_ADD, LM_VIEW_X, LM_VIEW_HALF_WIDTH);
    request.y = through_view(graph, LM_OP_Y, program->is_in_pixels ? LM_OP_SUB : LM_OP_ADD,
                             LM_VIEW_Y, LM_VIEW_HALF_HEIGHT);
    if (request.term) return lm_lower_scene(scene, request, graph, outputs, error);
    for (int i = 0; i < 4; i++) outputs[i] = lm_float(graph, 0.0f);
    return true;
}

static bool lower_picture(const limn_program *program, lm_graph *graph, lm_id color[4],
                          limn_error *error) {
    const recipe *r = program->recipe;
    if (!program->stack) return lower_in_view(program, r->scene, r->request, graph, color, error);
    limn_scene *scene = lm_scene_copy(r->scene, false);
    if (scene) lm_add_stack(scene, &r->stack);
    bool ok =
        lower_in_view(program, scene, (lm_scene_request){.term = scene ? lm_add_picture(scene) : 0},
                      graph, color, error);
    limn_scene_destroy(scene);
    return ok;
}

// The layer's terms go in a scene that borrows the program's shaders, and has only the layer's
// paths.
static bool lower_layer(const limn_program *program, lm_layer_request layer, lm_graph *graph,
                        lm_id *outputs, limn_error *error) {
    const recipe *r = program->recipe;
    const lm_layer_structure *s = layer.structure;
    uint32_t first_path = s->floats + s->parameters;
    lm_word *numbers = calloc(first_path + s->paths + 1, sizeof *numbers);
    limn_scene *scene = numbers ? limn_scene_create() : NULL;
    if (!scene || !LM_RESERVE(scene->paths, s->paths)) {
        free(numbers);
        limn_scene_destroy(scene);
        return lm_fail_memory(error);
    }
    for (uint32_t i = 0; i < s->paths; i++) {
        scene->paths.items[i] = r->stack.paths[layer.numbers[first_path + i].u];
        numbers[first_path + i].u = i;
    }
    lm_scene_request request = {lm_add_structure(scene, &r->stack, s, numbers, true),
                                .library = layer.library, .path_tables = layer.path_tables};
    if (layer.part == LM_LAYER_HIT) request.term = lm_add_hit(scene, request.term);
    limn_scene borrowing = *scene;
    borrowing.shaders = r->scene->shaders;
    borrowing.renumbering = r->scene->renumbering;
    lm_id values[4];
    bool ok = lower_in_view(program, &borrowing, request, graph, values, error);
    for (int i = 0; ok && i < 4; i++)
        outputs[i] = values[layer.part == LM_LAYER_HIT ? i : (i + 3) % 4];
    limn_scene_destroy(scene);
    free(numbers);
    return ok;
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

// Ids and blend modes need a stack. Other layers are better as one tape if they are few, or if most
// of them use one large shape, which the tape computes once.
static bool try_stack(recipe *r, const limn_scene *scene, limn_error *error) {
    bool is_needed = false;
    for (size_t i = 0; i < scene->layers.count && !is_needed; i++)
        is_needed = scene->layers.items[i].id || scene->layers.items[i].blend;
    if (!is_needed && scene->layers.count <= MOST_LAYERS_IN_A_TAPE) return true;
    size_t most_terms = 64 * scene->layers.count + 4 * scene->terms.count;
    limn_error failure;
    if (lm_stack_layers(&r->stack, scene,
                        is_needed || most_terms > LM_MAX_TERMS ? LM_MAX_TERMS : most_terms,
                        &failure)) {
        r->stack.lower = lower_layer;
        return true;
    }
    lm_stack_free(&r->stack);
    return (failure.status == LIMN_ERROR_LIMIT && !is_needed) ||
           lm_fail(error, failure.status, "%s", failure.message);
}

static bool keep_scene(limn_program *program, const limn_scene *scene, limn_error *error) {
    recipe *r = program->recipe;
    if (!(r->scene = lm_scene_copy(scene, !r->stack.lower)) || !list_params(program, r->scene))
        return lm_fail_memory(error);
    if (r->stack.lower) {
        r->stack.paths = r->scene->paths.items;
        program->stack = &r->stack;
    } else if (!r->request.has_style) {
        r->request.term = lm_add_picture(r->scene);
    }
    return true;
}

// Refuses nested repetitions at once, since lowering them would take seconds to reach the limit.
static bool check_size(const limn_scene *scene, lm_scene_request request, limn_error *error) {
    float nodes = scene->extents.items[request.term].least_nodes;
    for (size_t i = 0; i < scene->layers.count && !request.has_style; i++)
        if (scene->layers.items[i].kind == LM_LAYER_PAINT &&
            scene->extents.items[scene->layers.items[i].term].least_nodes > nodes)
            nodes = scene->extents.items[scene->layers.items[i].term].least_nodes;
    return nodes <= LM_MAX_NODES || lm_fail(error, LIMN_ERROR_LIMIT,
                                            "with its repetitions within each other written out, a "
                                            "shape is past the limit of %d operations",
                                            LM_MAX_NODES);
}

static limn_program *compile(const limn_scene *scene, lm_scene_request request, bool may_stack,
                             limn_error *error) {
    if (scene->error.status) {
        if (error) *error = scene->error;
        return NULL;
    }
    limn_program *program = check_size(scene, request, error) ? lm_program_create(error) : NULL;
    if (!program) return NULL;
    program->word_count = scene->word_count;
    program->texture_count = scene->texture_count;
    program->is_in_pixels = scene->is_y_down;
    program->lower_picture = lower_picture;
    program->lower_field = request.has_style ? lower_field : NULL;
    program->free_recipe = free_recipe;
    recipe *r = program->recipe = malloc(sizeof *r);
    if (r) *r = (recipe){.request = request};
    if ((r || lm_fail_memory(error)) && (!may_stack || try_stack(r, scene, error)) &&
        keep_scene(program, scene, error))
        return lm_program_finish(program, error);
    limn_program_destroy(program);
    return NULL;
}

limn_program *lm_compile_as_one_tape(const limn_scene *scene, limn_error *error) {
    return compile(scene, (lm_scene_request){0}, false, error);
}

limn_program *limn_compile(const limn_scene *scene, limn_error *error) {
    if (!scene)
        lm_error_set(error, LIMN_ERROR_MEMORY,
                     "the scene is NULL, as limn_scene_create leaves it when out of memory");
    else if (scene->state.depth > 0 && !scene->error.status)
        lm_error_set(error, LIMN_ERROR_ARGUMENT, "a limn_push_group has no limn_pop_group");
    else
        return compile(scene, (lm_scene_request){0}, true, error);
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
        return compile(scene,
                       (lm_scene_request){.term = shape.id, .has_style = true, .style = style},
                       false, error);
    return NULL;
}
