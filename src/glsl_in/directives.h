// The directives of the Shader Toy extension for Visual Studio Code, such as #iChannel0 "self".
#pragma once

#include "base/listing.h"
#include "glsl_in/strings.h"

enum { LM_EDITOR_CHANNELS = 10 };

// What all the lines about one channel say.
typedef struct lm_channel_directive {
    lm_string source; // its `text` is NULL if no line names one
    uint32_t line;    // of the source
    bool is_conditional;
    bool magnifies_nearest, has_mipmaps, is_cube_map;
    limn_wrap wrap;
} lm_channel_directive;

typedef struct lm_uniform_directive {
    lm_token name;
    size_t count; // of components
    double value[4], low[4], high[4], step[4];
    bool has_range;
} lm_uniform_directive;

// A zeroed set is empty. Its strings point into the files' text.
typedef struct lm_directives {
    lm_channel_directive channels[LM_EDITOR_CHANNELS];
    int named[LM_EDITOR_CHANNELS]; // the channels that have a source, in the order of their lines
    size_t named_count;
    LM_ARRAY(lm_uniform_directive) uniforms;
    bool has_keyboard, has_view_matrix;
} lm_directives;

// Whether this word, after a '#', starts one.
bool lm_is_editor_directive(const lm_token *keyword);

// Notes a directive of `file`, and writes the GLSL that it stands for. `is_conditional` says that
// it is within an #if.
bool lm_read_editor_directive(lm_directives *all, const lm_token *keyword, uint32_t file,
                              bool is_conditional, lm_listing *glsl, limn_error *error);
