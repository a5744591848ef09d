// What a limn_atlas holds.
#pragma once

#include "base/array.h"
#include "base/platform/compiler.h"

#include <limn/atlas.h>

enum { LM_CHARACTER_COUNT = 0x110000 };

// A point of the path, less the origin and times the scale, is in ems.
typedef struct lm_atlas_entry {
    // Until the bake, an icon's character gives only its order. The name is from malloc.
    limn_atlas_glyph glyph;
    limn_path *path;
    double origin_x, origin_y, scale;
} lm_atlas_entry;

// In ems, with y up.
typedef struct lm_atlas_metrics {
    char name[128];
    double line_height, ascender, descender, underline_y, underline_thickness;
} lm_atlas_metrics;

struct limn_atlas {
    limn_atlas_options options;
    LM_ARRAY(lm_atlas_entry) entries;
    LM_ARRAY(limn_kerning) kernings;
    LM_ARRAY(uint32_t) missing; // after the bake
    // A bit for each character.
    uint8_t wanted[LM_CHARACTER_COUNT / 8], present[LM_CHARACTER_COUNT / 8];
    lm_atlas_metrics metrics; // of the first font
    size_t icon_count;
    limn_atlas_texture texture; // with no pixels before the bake
};

static inline bool lm_has_bit(const uint8_t *bits, uint32_t at) {
    return bits[at / 8] >> at % 8 & 1;
}
static inline void lm_set_bit(uint8_t *bits, uint32_t at) {
    bits[at / 8] |= (uint8_t)(1 << at % 8);
}

// Fails for NULL, and otherwise undoes the bake.
LM_EXPORTED bool lm_atlas_reopen(limn_atlas *atlas, limn_error *error);
// It retains the entry's path, and copies its name.
LM_EXPORTED bool lm_atlas_add(limn_atlas *atlas, lm_atlas_entry entry, limn_error *error);
// Fails unless it has been baked.
bool lm_atlas_check_baked(const limn_atlas *atlas, limn_error *error);
