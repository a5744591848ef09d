// The numbers that a host knows about a frame, and fills uniforms with.
#pragma once

// QUANTITY(NAME, its name in a page). The view's six and a sampler's six are in the order of their
// words.
// clang-format off
#define LM_QUANTITIES(QUANTITY) \
    QUANTITY(NONE,           none)          /* the user's to set */ \
    QUANTITY(ZERO,           zero) \
    QUANTITY(ONE,            one) \
    QUANTITY(WIDTH,          width)         /* of the picture */ \
    QUANTITY(HEIGHT,         height) \
    QUANTITY(TEXEL_WIDTH,    texelWidth)    /* 1 / width */ \
    QUANTITY(TEXEL_HEIGHT,   texelHeight) \
    QUANTITY(TIME,           time) \
    QUANTITY(TIME_STEP,      timeStep) \
    QUANTITY(FRAME,          frame) \
    QUANTITY(FRAME_RATE,     frameRate) \
    QUANTITY(YEAR,           year) \
    QUANTITY(MOUSE_X,        mouseX)        /* in pixels */ \
    QUANTITY(MOUSE_Y,        mouseY) \
    QUANTITY(MOUSE_U,        mouseU)        /* from 0 to 1 */ \
    QUANTITY(MOUSE_V,        mouseV) \
    QUANTITY(DRAG_X,         dragX)         /* the mouse while its button was last down */ \
    QUANTITY(DRAG_Y,         dragY) \
    QUANTITY(CLICK_X,        clickX)        /* where that drag began; negative once it ends */ \
    QUANTITY(CLICK_Y,        clickY) \
    QUANTITY(VIEW_X,         viewX) \
    QUANTITY(VIEW_Y,         viewY) \
    QUANTITY(PIXEL,          pixel) \
    QUANTITY(HALF_WIDTH,     halfWidth) \
    QUANTITY(HALF_HEIGHT,    halfHeight) \
    QUANTITY(SPAN,           span) \
    QUANTITY(TEXTURE_WIDTH,  textureWidth) \
    QUANTITY(TEXTURE_HEIGHT, textureHeight) \
    QUANTITY(TEXTURE_LEVELS, textureLevels) \
    QUANTITY(TEXTURE_FILTER, textureFilter) \
    QUANTITY(TEXTURE_WRAP,   textureWrap) \
    QUANTITY(TEXTURE_IS_FLOAT, textureIsFloat)
// clang-format on

#define LM_QUANTITY_ENUMERATOR(NAME, name) LM_QUANTITY_##NAME,
typedef enum lm_quantity { LM_QUANTITIES(LM_QUANTITY_ENUMERATOR) LM_QUANTITY_COUNT } lm_quantity;
#undef LM_QUANTITY_ENUMERATOR

// What one word of a parameter holds until it is set.
typedef struct lm_default {
    lm_quantity quantity;
    int texture; // the number of the one that the quantity describes, or -1
} lm_default;
