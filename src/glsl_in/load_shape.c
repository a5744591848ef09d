// A shader's field as a shape of a scene.
#include "shape/scene.h"
#include "shape/shader.h"

#include <limn/glsl.h>

limn_shape limn_load_shape(limn_scene *scene, const limn_shader *shader) {
    limn_program *program =
        lm_scene_is_sound(scene) ? limn_compile_shader(shader, &scene->error) : NULL;
    limn_shape shape = {scene, 0};
    if (limn_program_has_field(program))
        shape = lm_scene_add_shader(scene, program, __func__);
    else if (program)
        lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, __func__,
                      "the shader is a picture; name one of its fields in limn_shader.field%s%s",
                      *lm_shader_candidates(program) ? ": " : "", lm_shader_candidates(program));
    limn_program_destroy(program);
    return shape;
}
