// The option --layer: a field, and how it is to be cut or drawn.
#pragma once

#include "cli/length.h"

#include <limn/sheet.h>

#define LM_LAYER_MODES "cut|fill|hatch|rings" // in the order of limn_layer_mode

typedef struct lm_layer_option {
    const char *text;  // as it was typed, or NULL for the one layer of a trace with no --layer
    char *parts;       // a copy of that, which holds the two names
    const char *field; // or NULL for the input's own
    const char *name;  // or NULL for the field's
    limn_layer_mode mode;
    int32_t color;
    lm_length offset, spacing;
    bool has_offset;
    double degrees;
} lm_layer_option;

// Whatever the result, free the layer's `parts` after.
bool lm_parse_layer(const char *text, lm_layer_option *layer, limn_error *error);

const char *lm_layer_mode_name(limn_layer_mode mode);
