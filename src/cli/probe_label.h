// Where in a pipeline a probe was taken.
#pragma once

#include <stdbool.h>

// All zero for a shader of one pass.
typedef struct lm_probe_label {
    const char *pass;
    int frame;
    bool is_buffer;
    float texel[4]; // what that buffer holds at the pixel, once the pass has run
} lm_probe_label;
