// The calls into glslang.
#include "glsl_in/glslang.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

#include <pthread.h>
#include <string.h>

// Relaxed rules accept what browsers do, such as a global initialised from a uniform.
enum { RULES = GLSLANG_MSG_RELAXED_ERRORS_BIT | GLSLANG_MSG_SUPPRESS_WARNINGS_BIT };

// Never finalised: glslang keeps each version's built-ins, the costly part, for the next shader.
static void initialise(void) { glslang_initialize_process(); }

// With no client and no target, glslang compiles a shader at its own version.
static glslang_input_t input_for(const char *text) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, initialise);
    return (glslang_input_t){.language = GLSLANG_SOURCE_GLSL,
                             .stage = GLSLANG_STAGE_FRAGMENT,
                             .client = GLSLANG_CLIENT_NONE,
                             .target_language = GLSLANG_TARGET_NONE,
                             .code = text,
                             .default_version = 100,
                             .default_profile = GLSLANG_NO_PROFILE,
                             .messages = (glslang_messages_t)RULES,
                             .resource = glslang_default_resource()};
}

char *lm_glslang_preprocess(const char *text, char **log) {
    glslang_input_t input = input_for(text);
    glslang_shader_t *shader = glslang_shader_create(&input);
    char *result = NULL;
    *log = NULL;
    if (!shader) return NULL;
    if (glslang_shader_preprocess(shader, &input))
        result = strdup(glslang_shader_get_preprocessed_code(shader));
    else
        *log = strdup(glslang_shader_get_info_log(shader));
    glslang_shader_delete(shader);
    return result;
}

static bool link_shader(glslang_shader_t *shader, lm_spirv_words *spirv, char **log) {
    glslang_program_t *program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    bool linked = glslang_program_link(program, RULES);
    if (linked) {
        glslang_spv_options_t options = {.generate_debug_info = true, .disable_optimizer = true};
        glslang_program_SPIRV_generate_with_options(program, GLSLANG_STAGE_FRAGMENT, &options);
        size_t count = glslang_program_SPIRV_get_size(program);
        linked = LM_RESERVE(*spirv, count);
        if (linked) {
            glslang_program_SPIRV_get(program, spirv->items);
            spirv->count = count;
        }
    } else {
        *log = strdup(glslang_program_get_info_log(program));
    }
    glslang_program_delete(program);
    return linked;
}

bool lm_glslang_compile(const char *text, lm_spirv_words *spirv, char **log) {
    glslang_input_t input = input_for(text);
    glslang_shader_t *shader = glslang_shader_create(&input);
    *log = NULL;
    if (!shader) return false;
    bool parsed = glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input);
    if (!parsed) *log = strdup(glslang_shader_get_info_log(shader));
    bool compiled = parsed && link_shader(shader, spirv, log);
    glslang_shader_delete(shader);
    return compiled;
}

bool lm_glslang_accepts_strictly(const char *text, bool is_es_100) {
    // ES 1.00 lets a driver refuse most loops and computed indices, and WebGL does.
    glslang_resource_t resource = *glslang_default_resource();
    if (is_es_100) resource.limits = (glslang_limits_t){0};
    glslang_input_t input = input_for(text);
    input.messages = GLSLANG_MSG_DEFAULT_BIT;
    input.resource = &resource;
    glslang_shader_t *shader = glslang_shader_create(&input);
    bool is_accepted =
        shader && glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input);
    if (shader) glslang_shader_delete(shader);
    return is_accepted;
}
