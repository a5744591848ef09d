// A program as one fragment shader, for any WebGL host or for one by name.
#pragma once

#include "export/adapt.h"
#include "glsl_out/writer.h"

typedef struct lm_fragment_options {
    const lm_frag_host *host;
    int webgl;      // 1 or 2; or 0 for the oldest that the shader and the host allow
    bool is_buffer; // its alpha is data, and stays as it is
} lm_fragment_options;

typedef struct lm_fragment {
    lm_adapted adapted;
    lm_written written;   // has no text; has no `names` either if the text is the shader's own
    int webgl;            // the version that it is for
    const char *obstacle; // what it uses and WebGL 1 lacks, if that was tried; or NULL
    bool is_flipped;      // it is generated, because the host loads pictures the other way up
    bool has_newer_text;  // it is generated, but the host takes its own text as WebGL 2
} lm_fragment;

// Call lm_fragment_free whatever happens. The locale must be "C".
bool lm_export_fragment(const limn_program *program, const limn_frame *frame,
                        lm_fragment_options options, lm_fragment *fragment, limn_error *error);
void lm_fragment_free(lm_fragment *fragment);
