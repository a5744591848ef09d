// WebGL's rules, as glslang checks them when it relaxes nothing.
#include "export/rules.h"

#include "glsl_in/dialect.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

bool lm_webgl_accepts(const char *text) {
    // ES 1.00 lets a driver refuse most loops and computed indices, and WebGL does.
    glslang_resource_t resource = *glslang_default_resource();
    if (lm_dialect_of_assembled(text).version == 100) resource.limits = (glslang_limits_t){0};
    glslang_input_t input = {.language = GLSLANG_SOURCE_GLSL,
                             .stage = GLSLANG_STAGE_FRAGMENT,
                             .code = text,
                             .default_version = 100,
                             .default_profile = GLSLANG_NO_PROFILE,
                             .resource = &resource};
    glslang_shader_t *shader = glslang_shader_create(&input);
    bool is_accepted =
        shader && glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input);
    if (shader) glslang_shader_delete(shader);
    return is_accepted;
}
