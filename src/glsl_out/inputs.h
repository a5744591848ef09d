// What a generated shader takes from outside: the size, the view, parameters and textures.
#pragma once

#include "glsl_out/names.h"
#include "render/values.h"

// Who runs the shader, and so how it gets its inputs. A parameter whose own name WebGL would refuse
// gets another.
typedef enum lm_host_kind {
    // limn, through OpenGL or a page. It sets every parameter as a uniform, and also the size and
    // the levels. Only its shaders discard, as a buffer needs. The others write transparent black.
    LM_HOST_LIMN,
    // Any WebGL host. The view, and the parameters that have a value, are constants.
    LM_HOST_ANY,
    // The same, but a sampler or a uniform with a role is moved out of its struct, so that the
    // host's own uniform can replace it.
    LM_HOST_NAMED,
    // As limn_program_glsl promises: u_resolution and u_time, and constants that start with "p_".
    LM_HOST_PREFIXED,
} lm_host_kind;

#define LM_SIZE_UNIFORM "limn_size"     // vec2: of the picture
#define LM_LEVELS_UNIFORM "limn_levels" // int[]: of each texture

typedef struct lm_shader_inputs {
    const limn_program *program;
    lm_host_kind host;
    limn_frame frame;
    lm_inputs values;  // the frame's
    char **names;      // for each parameter
    uint32_t *params;  // for each word: its parameter's index
    lm_name_tree tree; // the uniforms that keep their names
    const char *size;  // the uniform whose first components are the picture's size
    bool has_own_size; // that is one of the parameters
    bool is_webgl_1;   // for the caller to set
} lm_shader_inputs;

// `frame` may be NULL. Call lm_shader_inputs_free whatever happens.
bool lm_shader_inputs_init(lm_shader_inputs *inputs, const limn_program *program, lm_host_kind host,
                           const limn_frame *frame, limn_error *error);
void lm_shader_inputs_free(lm_shader_inputs *inputs);

// Whether LM_HOST_ANY gets this parameter as a constant: it was set, or has an initialiser.
bool lm_has_fixed_value(const limn_program *program, const limn_values *values, size_t index);

// These write text. The locale must be "C".
void lm_declare_inputs(lm_listing *out, const lm_shader_inputs *inputs, bool samples);
// VIEW_CENTER, VIEW_SIZE and `float limn_pixel()`, where the size is already declared.
void lm_declare_view(lm_listing *out, const lm_shader_inputs *inputs);
// An expression for a uniform word, which can be any operator's operand.
void lm_write_input(lm_listing *out, const lm_shader_inputs *inputs, uint32_t slot);
const char *lm_sampler_name(const lm_shader_inputs *inputs, uint32_t texture);
// A call that samples a texture, up to its point.
void lm_open_sample(lm_listing *out, const lm_shader_inputs *inputs, uint32_t texture,
                    lm_sampling sampling);

// One component of each element of an array parameter.
typedef struct lm_array_slice {
    const lm_program_param *param; // NULL for none
    uint32_t component;
} lm_array_slice;

// A table that is a slice is read from the parameter, with no copy. To read it, write an index and
// a ']' between lm_open_slice and lm_close_slice.
lm_array_slice lm_find_slice(const lm_shader_inputs *inputs, const lm_graph *graph, uint32_t table);
void lm_open_slice(lm_listing *out, const lm_shader_inputs *inputs, lm_array_slice slice);
void lm_close_slice(lm_listing *out, lm_array_slice slice);
