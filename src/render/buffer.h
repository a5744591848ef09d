// A buffer is a texture of floats that a pass draws into.
//
// It knows which of its blocks are flat. Filling one again with the same value then costs nothing,
// and a tile that reads only flat rows is pruned as if it read a constant.
#pragma once

#include "base/platform/compiler.h"
#include "eval/tape.h"
#include "render/texture.h"

// A block's word, or this if its texels may differ.
#define LM_VARIED_BLOCK (UINT64_C(1) << 32)

typedef struct lm_buffer_state {
    uint64_t version;  // grows whenever the texels change
    size_t across, up; // blocks of LM_LANES x LM_ROWS
    lm_flat_runs runs[LM_PLANES];
    uint64_t blocks[]; // for each plane, by rows from the bottom
} lm_buffer_state;

// All zero. Shaders sample it through lm_texture_view.
limn_texture *lm_buffer_create(int width, int height, bool has_levels, limn_error *error);

// The block that holds the texel (x, y).
static inline uint64_t *lm_buffer_block(lm_buffer_state *state, int plane, int x, int y) {
    return &state->blocks[((size_t)plane * state->up + (size_t)y / LM_ROWS) * state->across +
                          (size_t)x / LM_LANES];
}

// For a device that does not keep track of the blocks.
LM_EXPORTED void lm_buffer_mark_varied(limn_texture *buffer);
// Updates the flat runs, the mipmaps and the version, after a pass has drawn the largest level.
void lm_buffer_finish(limn_texture *buffer);
