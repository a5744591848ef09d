// A small tile's colours while its layers are blended. It has 16 blocks, four in each row. A block
// that holds one colour keeps it as one lane, and one that no layer has touched is not read.
#pragma once

#include "render/split.h"

enum {
    LM_TILE_BLOCKS = LM_SMALL_SIDE / LM_LANES, // along a side
    // A row has room for a vector that starts at the last pixel.
    LM_SURFACE_ROW = LM_SMALL_SIDE + LM_LANES,
    LM_SURFACE_PLANE = LM_SMALL_SIDE * LM_SURFACE_ROW + LM_LANES,
};

typedef struct lm_surface {
    alignas(64) float pixels[LM_PLANES * LM_SURFACE_PLANE];
    float flat_colors[LM_PLANES][LM_LANES];
    const lm_canvas *canvas;
    lm_rect tile;
    lm_lanes blocks; // that the tile has
    lm_lanes unread, flat, opaque;
} lm_surface;

// The blocks that meet a rectangle within the tile.
static inline lm_lanes lm_blocks_meeting(lm_rect tile, lm_rect r) {
    unsigned x = (unsigned)(r.x - tile.x), y = (unsigned)(r.y - tile.y);
    unsigned columns = (2u << (x + (unsigned)r.width - 1) / LM_LANES) - (1u << x / LM_LANES);
    unsigned rows = (16u << (y + (unsigned)r.height - 1) / LM_ROWS * LM_TILE_BLOCKS) -
                    (1u << y / LM_ROWS * LM_TILE_BLOCKS);
    return (lm_lanes)(columns * 0x1111 & rows);
}

static inline lm_rect lm_block_at(lm_rect tile, unsigned lane) {
    return lm_overlap(tile, (lm_rect){tile.x + (int)(lane % LM_TILE_BLOCKS) * LM_LANES,
                                      tile.y + (int)(lane / LM_TILE_BLOCKS) * LM_ROWS, LM_LANES,
                                      LM_ROWS});
}

// Takes a rectangle of blocks out of a set that is not empty.
lm_rect lm_take_blocks(lm_rect tile, lm_lanes *blocks);

// It starts as what the canvas holds, or else transparent.
void lm_surface_start(lm_surface *surface, const lm_canvas *canvas, lm_rect tile, bool is_over);

// The ink's planes start at the rectangle's corner.
void lm_surface_blend(lm_surface *surface, lm_rect r, const lm_ink *ink);
// Blends ink that is one colour in each of some blocks. Its channels have a lane for each.
void lm_surface_blend_flat(lm_surface *surface, lm_lanes blocks, const lm_ink *ink);
// Lays some blocks of a group's surface over another.
void lm_surface_blend_group(lm_surface *surface, const lm_surface *group, lm_lanes blocks,
                            float opacity, int blend);

// Writes what has changed to the canvas, and returns how many of those pixels were flat.
uint64_t lm_surface_finish(lm_surface *surface);
