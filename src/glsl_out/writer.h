// Writing a program's picture as a GLSL ES shader. This is the one route to a driver.
#pragma once

#include "glsl_out/inputs.h"
#include "glsl_out/path_tables.h"

enum { LM_MAX_WRITTEN_OPERATIONS = 100000 };

// Which loops call `bool limn_step(int line, bool is_finite)` in each iteration, and end if it is
// false. The line is that of the program's source map.
typedef enum lm_checked_loops { LM_CHECK_NONE, LM_CHECK_UNBOUNDED, LM_CHECK_ALL } lm_checked_loops;

typedef struct lm_write_options {
    lm_host_kind host;
    const limn_frame *frame; // gives the constants; NULL for LM_HOST_LIMN
    lm_checked_loops checked_loops;
    // The host's own text, or NULL: what precedes `main`, what is added to gl_FragCoord.xy, and the
    // last statements of `main`, which may change limn_color, and return to prevent a discard.
    const char *head, *shift, *tail;
    // These two are for LM_HOST_ANY and LM_HOST_NAMED.
    bool is_webgl_1;     // GLSL ES 1.00, in place of 3.00
    bool flips_textures; // the host loads pictures the other way up
} lm_write_options;

typedef struct lm_written {
    char *text;
    char **names; // of the program's parameters in the text; ends with NULL
    bool has_checked_loop;
    lm_texels paths;      // may be empty; for LM_HOST_LIMN, the whole rows of LM_PATHS_UNIFORM
    const char *obstacle; // if there is no text because WebGL 1 lacks something: what that is
} lm_written;

// Call lm_written_free whatever happens.
bool lm_write_shader(const limn_program *program, lm_write_options options, lm_written *written,
                     limn_error *error);
void lm_written_free(lm_written *written);
