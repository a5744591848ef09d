// A scene's parameters: its own, and the uniforms of the shaders that it holds.
#include "shape/scene.h"

#include <math.h>
#include <string.h>

static const char *name_of(const lm_scene_param *p) {
    return p->param.info.param.name ? p->param.info.param.name : p->own_name;
}

static const char *name_in_scene(const void *scene, size_t item) {
    return name_of(&((const limn_scene *)scene)->params.items[item]);
}

// The scene's parameter of that name, which is added if it is new. NULL after a failure.
static lm_scene_param *find_or_add(limn_scene *scene, lm_scene_param wanted, const char *maker) {
    lm_uniform_info *info = &wanted.param.info;
    const char *name = name_of(&wanted);
    size_t item = lm_name_index_find(&scene->param_names, name, strlen(name), name_in_scene, scene);
    if (item != LM_NO_ITEM) {
        lm_scene_param *known = &scene->params.items[item];
        limn_parameter_info *a = &known->param.info.param, *b = &info->param;
        a->is_read |= b->is_read;
        if (a->type == b->type && a->rows == b->rows && a->columns == b->columns &&
            a->length == b->length)
            return known;
        lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, maker,
                      "the scene already has a parameter '%s' of another type", name_of(known));
        return NULL;
    }
    info->slot = scene->word_count;
    scene->word_count += info->word_count;
    if (info->param.type == LIMN_PARAMETER_TEXTURE) info->texture = scene->texture_count++;
    if (LM_PUSH(scene->params, wanted) && lm_name_index_add(&scene->param_names, name))
        return &scene->params.items[scene->params.count - 1];
    lm_scene_fail(scene, LIMN_ERROR_MEMORY, maker, "out of memory");
    return NULL;
}

// The initial value from limn_parameter overrides a shader's, whichever came first.
static void merge_initial_value(limn_scene *scene, lm_scene_param *known, lm_scene_param wanted,
                                const char *maker) {
    if (known->param.info.param.name) {
        wanted.param.info.slot = known->param.info.slot;
        *known = wanted;
    } else if (known->initial.f != wanted.initial.f) {
        lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, maker, "'%s' already starts as %g, not %g",
                      known->own_name, known->initial.f, wanted.initial.f);
    }
}

static limn_number add_float(limn_scene *scene, const char *name, float initial, limn_role role,
                             const char *maker) {
    limn_parameter_info param = {NULL, LIMN_PARAMETER_FLOAT,  role, 1, 1, 0,
                                 true, role == LIMN_ROLE_NONE};
    lm_scene_param wanted = {{.info = {.param = param, .word_count = 1}},
                             .initial = lm_float_word(initial)};
    if (role == LIMN_ROLE_TIME) wanted.param.quantities[0] = LM_QUANTITY_TIME;
    memcpy(wanted.own_name, name, strlen(name) + 1);
    lm_scene_param *joined = lm_scene_is_sound(scene) ? find_or_add(scene, wanted, maker) : NULL;
    if (joined) merge_initial_value(scene, joined, wanted, maker);
    lm_term term = {LM_TERM_PARAMETER, 1, maker, NULL, joined ? joined->param.info.slot : 0, 0, 0};
    return lm_scene_add(scene, term, NULL, 0);
}

limn_number limn_parameter(limn_scene *scene, const char *name, float initial) {
    static const char word[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    size_t length = name ? strspn(name, word) : 0;
    if (length == 0 || length > LM_MAX_PARAMETER_NAME || name[length] ||
        (*name >= '0' && *name <= '9'))
        return lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, __func__,
                             "the name '%.100s' is not an identifier of at most %d characters",
                             name ? name : "", LM_MAX_PARAMETER_NAME);
    if (!isfinite(initial))
        return lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, __func__, "'%s' starts as NaN or infinite",
                             name);
    if (strcmp(name, "u_time") == 0)
        return lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, __func__,
                             "'u_time' is kept for limn_time");
    return add_float(scene, name, initial, LIMN_ROLE_NONE, __func__);
}

limn_number limn_time(limn_scene *scene) {
    return add_float(scene, "u_time", 0, LIMN_ROLE_TIME, __func__);
}

static void join_uniforms(limn_scene *scene, const limn_program *program, uint32_t *slots,
                          uint32_t *textures, const char *maker) {
    size_t first_new = scene->params.count;
    slots[LM_SLOT_HEIGHT] = LM_SLOT_HEIGHT;
    for (size_t i = 0; limn_program_parameter(program, i); i++) {
        const lm_uniform_info *own = &program->params[i].info;
        const lm_scene_param *joined =
            find_or_add(scene, (lm_scene_param){.param = program->params[i]}, maker);
        if (!joined) return;
        for (uint32_t word = 0; word < own->word_count; word++)
            slots[own->slot + word] = joined->param.info.slot + word;
        if (own->param.type == LIMN_PARAMETER_TEXTURE)
            textures[own->texture] = joined->param.info.texture;
    }
    for (size_t i = first_new; i < scene->params.count; i++) {
        int *measures = scene->params.items[i].param.measures;
        for (size_t n = 0; n < LM_COUNT(program->params->measures); n++)
            if (measures[n] >= 0) measures[n] = (int)textures[measures[n]];
    }
}

limn_shape lm_scene_add_shader(limn_scene *scene, const limn_program *program, const char *maker) {
    size_t first = scene->renumbering.count, count = program->word_count + program->texture_count;
    lm_scene_shader shader = {lm_program_retain(program), first, first + program->word_count};
    if (!LM_RESERVE(scene->renumbering, first + count) || !LM_PUSH(scene->shaders, shader)) {
        limn_program_destroy(shader.program);
        return lm_scene_fail(scene, LIMN_ERROR_MEMORY, maker, "out of memory");
    }
    uint32_t *slots = memset(scene->renumbering.items + first, 0, count * sizeof *slots);
    scene->renumbering.count += count;
    join_uniforms(scene, program, slots, slots + program->word_count, maker);
    return lm_scene_add(
        scene, (lm_term){LM_TERM_SHADER, 1, maker, NULL, (uint32_t)scene->shaders.count - 1, 0, 0},
        NULL, 0);
}
