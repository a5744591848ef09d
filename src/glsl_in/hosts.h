// What the programs that run shaders, such as Shadertoy and three.js, supply without being asked.
#pragma once

#include "glsl_in/declarations.h"
#include "glsl_in/dialect.h"
#include "shape/shader.h"

// The macros that the body mentions and does not define. They go before it.
void lm_hosts_write_macros(const lm_body *body, lm_listing *listing);

// These three supply the names that the preprocessed body uses and does not declare. They go before
// it. `needs_color` says that generated code will write to gl_FragColor.
void lm_hosts_declare_uniforms(const lm_declarations *all, lm_listing *listing);
void lm_hosts_define_functions(const lm_declarations *all, lm_listing *listing);
void lm_hosts_write_aliases(const lm_declarations *all, lm_dialect dialect, bool needs_color,
                            lm_listing *listing);

// Whether the body calls Shadertoy's st_assert. There is then a function vec3 NAME(vec3), which
// replaces a colour if an assertion has failed.
#define LM_ASSERTED_FUNCTION "limn_asserted"
bool lm_hosts_has_assertions(const lm_declarations *all);

// What follows the body: whatever a built-in file defined LIMN_AFTER_SHADER as, and a function
// around a mainImage that is a macro.
void lm_hosts_write_tail(const lm_body *body, lm_listing *listing);

// Fails for a shader that its host would run in several passes.
bool lm_hosts_check_passes(const lm_body *body, limn_error *error);

// Gives a role, such as the time, to each uniform that a host would fill in.
lm_assign_roles lm_hosts_assign_roles;
