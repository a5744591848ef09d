// A shader's field as a shape of a scene.
#include "shape/scene.h"
#include "shape/shader.h"

#include <limn/glsl.h>

static limn_shape add_field(limn_scene *scene, const limn_program *program, const char *maker) {
    if (!lm_scene_is_sound(scene)) return (limn_shape){scene, 0};
    if (!program || !lm_is_shader(program))
        return lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, maker, "the program is not a shader");
    if (limn_program_has_field(program)) return lm_scene_add_shader(scene, program, maker);
    const char *fields = lm_shader_candidates(program);
    return lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, maker,
                         "the shader is a picture; name one of its fields in limn_shader.field%s%s",
                         *fields ? ": " : "", fields);
}

limn_shape limn_program_shape(limn_scene *scene, const limn_program *program) {
    return add_field(scene, program, __func__);
}

limn_shape limn_load_shape(limn_scene *scene, const limn_shader *shader) {
    limn_program *program =
        lm_scene_is_sound(scene) ? limn_compile_shader(shader, &scene->error) : NULL;
    limn_shape shape = add_field(scene, program, __func__);
    limn_program_destroy(program);
    return shape;
}
