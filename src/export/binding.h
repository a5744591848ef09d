// How each uniform of a .frag gets its value in one host.
#pragma once

#include "export/host.h"
#include "export/source.h"
#include "glsl_out/inputs.h"

typedef enum lm_binding_kind {
    LM_BIND_USER,     // it stays a uniform, which the user sets
    LM_BIND_HOST,     // it is one that the host sets, or the host's own name for its role
    LM_BIND_VARIABLE, // it becomes a variable, worked out from the host's inputs
} lm_binding_kind;

typedef struct lm_host_binding {
    const lm_program_param *param;
    const char *name;                  // in the text
    char *new_name;                    // or NULL if it keeps that
    const lm_declaration *declaration; // as written; NULL for a member, or where a macro hides it
    lm_binding_kind kind;
    bool is_read;
} lm_host_binding;

typedef struct lm_host_bindings {
    const lm_frag_host *host;
    const lm_frag_source *source;
    const lm_shader_inputs *inputs;
    LM_ARRAY(lm_host_binding) list;
    bool needs[LM_ROLE_COUNT]; // which of the host's inputs the formulas so far have read
    lm_listing sizes;          // the lines that declare the sizes of textures that they have read
    bool failed;               // memory ran out
} lm_host_bindings;

// Fills the list, once the first three members are set. `names` are those of the parameters in the
// text, or NULL if they have their own. Fails if the host has too few samplers.
bool lm_bind_uniforms(lm_host_bindings *bindings, char *const *names, limn_error *error);
void lm_bindings_free(lm_host_bindings *bindings);

static inline const char *lm_bound_name(const lm_host_binding *binding) {
    return binding->new_name ? binding->new_name : binding->name;
}

#define LM_EACH_BINDING(one, bindings)                  \
    for (lm_host_binding *one = (bindings)->list.items; \
         one && one < (bindings)->list.items + (bindings)->list.count; one++)

// The binding with this name in the text, or NULL.
lm_host_binding *lm_binding_named(const lm_host_bindings *bindings, const char *name);
// Whether the shader must give up a global or a macro of this name, since the host has it.
bool lm_host_takes(const lm_host_bindings *bindings, const lm_token *name);
// A name like this one that the text does not have. From malloc; NULL when memory runs out.
char *lm_spare_name(const lm_frag_source *source, const char *name, int length);

// These two note the inputs that they read. The locale must be "C".
void lm_write_formula(lm_host_bindings *bindings, const char *formula, lm_listing *out);
// The statements that fill an LM_BIND_VARIABLE.
void lm_write_assignment(lm_host_bindings *bindings, const lm_host_binding *variable,
                         lm_listing *out);
