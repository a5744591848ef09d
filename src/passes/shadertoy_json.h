// Shadertoy's JSON, as its export, its API and its older versions write it.
#pragma once

#include "base/error.h"

enum { LM_TOY_CHANNELS = 4, LM_TOY_NAME_BYTES = 48 };

typedef struct lm_toy_input {
    const char *type; // such as "buffer", "texture" or "keyboard"; NULL for a channel with none
    const char *path; // on Shadertoy's server, or empty
    int buffer;       // the index of the pass that it reads, or -1
    limn_texture_options options;
} lm_toy_input;

typedef struct lm_toy_pass {
    char name[LM_TOY_NAME_BYTES]; // "Buffer A" or "Image", however the file spells it
    const char *code;
    lm_toy_input inputs[LM_TOY_CHANNELS];
} lm_toy_pass;

// The strings are the document's.
typedef struct lm_toy {
    struct json_t *document;
    size_t shader_count; // in the file, of which this is the first
    const char *title;
    const char *common;                  // or NULL
    lm_toy_pass passes[LIMN_MAX_PASSES]; // as they run: the buffers, and then the image
    size_t count;
    bool has_sound, has_cube_map; // passes, which are left out
} lm_toy;

// `text` is from lm_text_decode, and `name` is for messages. The toy needs freeing either way.
bool lm_toy_read(lm_toy *toy, const char *name, const char *text, limn_error *error);
void lm_toy_free(lm_toy *toy);
