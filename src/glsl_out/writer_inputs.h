// What a written shader takes from outside: the size, the time, the view, parameters and textures.
#pragma once

#include "glsl_out/writer.h"

void lm_declare_inputs(lm_listing *out, const lm_subject *subject);

// An expression for a uniform word, which can be any operator's operand.
void lm_write_input(lm_listing *out, const lm_subject *subject, uint32_t slot, lm_type type);

// A texture's sampler, a comma, and its number of levels.
void lm_write_texture(lm_listing *out, const lm_subject *subject, uint32_t texture);

// A constant expression for a parameter, out of all of a frame's `words`.
void lm_write_param_value(lm_listing *out, const lm_uniform_info *info, const lm_word *words);

// Two vec2 constants of these names.
void lm_declare_view(lm_listing *out, limn_bounds view, const char *center, const char *size);

// Which uniform words the code's guards depend on. From malloc, or NULL when memory runs out.
bool *lm_find_guarded_words(const lm_subject *subject);
