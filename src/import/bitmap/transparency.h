// Whether a picture's transparency is what gives its shape.
#pragma once

#include "format/image.h"

// A card is an opaque rectangle, or nearly one, with both dark and light on it.
typedef enum lm_transparency {
    LM_TRANSPARENCY_NONE,
    LM_TRANSPARENCY_STRAY, // a few pixels of a card that fills the page
    LM_TRANSPARENCY_AROUND_CARD,
    LM_TRANSPARENCY_AROUND_SHAPE,
} lm_transparency;

lm_transparency lm_find_transparency(const lm_image *image);
void lm_flatten_on_white(lm_image *image);
