// Binding a program's code to a frame.
#include "render/instance.h"

#include "base/platform/denormals.h"
#include "render/buffer.h"

#include <stdlib.h>

lm_code *lm_compile_output(const lm_output_kind *kind, const limn_program *program,
                           const lm_word *words, limn_error *error) {
    lm_float_mode mode = lm_flush_denormals();
    lm_graph graph;
    lm_graph_init(&graph, words);
    graph.backend = kind->layout == LM_SCATTERED ? LM_BACKEND_POINTS : LM_BACKEND_PIXELS;
    lm_id outputs[LM_MAX_OUTPUTS];
    lm_code *code = NULL;
    if (kind->build(program, &graph, outputs, error))
        code = lm_code_create(&graph, outputs, kind->output_count, kind->layout, error);
    lm_graph_free(&graph);
    lm_float_mode_restore(mode);
    return code;
}

lm_table_data lm_texture_data(const limn_texture *texture, uint32_t plane) {
    static const uint32_t opaque_black = 0xff000000u;
    if (!texture) return (lm_table_data){&opaque_black, .count = 1};
    const lm_buffer_state *buffer = lm_texture_owner(texture)->buffer;
    return (lm_table_data){lm_texture_plane(texture, plane), (uint32_t)texture->texel_count,
                           .planes_before = plane, .flat = buffer ? &buffer->runs[plane] : NULL};
}

bool lm_list_texture_planes(lm_texture_planes *planes, const limn_texture *const *textures,
                            uint32_t count) {
    if (!LM_RESERVE(*planes, LM_PLANES * (size_t)count)) return false;
    for (uint32_t i = 0; i < LM_PLANES * count; i++)
        planes->items[i] = lm_texture_data(textures[i / LM_PLANES], i % LM_PLANES);
    return true;
}

static void set_program(lm_instance *instance, const limn_program *program, lm_code *own_code) {
    limn_program *previous = instance->program;
    instance->program = lm_program_retain(program);
    limn_program_destroy(previous);
    lm_code_destroy(instance->own_code);
    instance->own_code = own_code;
    instance->binding.code = NULL;
}

static bool try_bind(lm_instance *instance, const lm_word *words) {
    lm_float_mode mode = lm_flush_denormals();
    bool is_bound = lm_bind(&instance->binding, words, instance->textures.items);
    lm_float_mode_restore(mode);
    return is_bound;
}

bool lm_instance_bind(lm_instance *instance, const lm_output_kind *kind,
                      const limn_program *program, const lm_code *ready, const lm_word *words,
                      const limn_texture *const *textures, limn_error *error) {
    if (!lm_list_texture_planes(&instance->textures, textures, program->texture_count))
        return lm_fail_memory(error);
    if (instance->program != program) set_program(instance, program, NULL);
    if (!instance->binding.code && ready && !lm_binding_load(&instance->binding, ready, error))
        return false;
    if (instance->binding.code && try_bind(instance, words)) return true;

    // The guards of code that is compiled for these uniforms always pass.
    set_program(instance, program, lm_compile_output(kind, program, words, error));
    return instance->own_code && lm_binding_load(&instance->binding, instance->own_code, error) &&
           try_bind(instance, words);
}

void lm_instance_free(lm_instance *instance) {
    lm_binding_free(&instance->binding);
    lm_code_destroy(instance->own_code);
    limn_program_destroy(instance->program);
    free(instance->textures.items);
    *instance = (lm_instance){0};
}

// Two counts of steps must add up within 32 bits.
uint32_t lm_step_limit(uint64_t max_steps) {
    return !max_steps              ? LIMN_DEFAULT_MAX_STEPS
           : max_steps > INT32_MAX ? INT32_MAX
                                   : (uint32_t)max_steps;
}

bool lm_fail_steps(const limn_program *program, uint32_t line, uint32_t max_steps,
                   limn_error *error) {
    return lm_fail_at(error, LIMN_ERROR_STEPS, lm_source_map_find(&program->source.map, line),
                      "this loop did not end within the limit of %u steps for one pixel",
                      max_steps);
}
