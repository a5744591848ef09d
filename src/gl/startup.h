// Turning what a host or a lenient compiler does before `main` into statements of the shader's own.
#pragma once

#include "glsl_in/edits.h"
#include "glsl_in/globals.h"

typedef struct lm_startup {
    const lm_globals *globals;
    lm_edits *edits;
    lm_listing *statements;   // a line each, which the caller runs before the shader's own
    const char *pixel, *size; // vec2 expressions: gl_FragCoord.xy, and the picture's size
} lm_startup;

// Makes the inputs or the outputs plain globals. Inputs get the values of a quad over the picture.
void lm_gl_make_plain(const lm_startup *startup, lm_storage storage);

// Browsers let a global start from a uniform in ES 1.00, and nothing else does in ES.
void lm_gl_defer_initialisers(const lm_startup *startup);

// With its block's name, if it needs one.
void lm_gl_write_name(const lm_global *global, lm_listing *listing);
