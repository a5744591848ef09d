// The shader that a server shows. Its files are read anew for each request, so the server keeps no
// state, and no way of saving a file escapes it.
#pragma once

#include "glsl_in/body.h"

typedef struct lm_served_shader {
    limn_shader shader;             // a path or an expression, and no field
    const char *const *assignments; // the values of --set; ends with NULL, or is NULL
    int threads;
} lm_served_shader;

// A number that changes with the text of the shader or an include, and with a texture's file.
uint64_t lm_served_revision(const lm_served_shader *served);

// Whether an edit has left the uniform of "NAME=VALUE" in the shader.
bool lm_body_has_uniform(const lm_body *body, const char *assignment);
