// One shape's rectangle of texels, as an SDF or an MSDF. The method of several channels is that of
// Viktor Chlumský's thesis, "Shape Decomposition for Multi-channel Distance Fields".
//
// Within a patch y is up, and the texel in column i and row j lies at (i, j).
#pragma once

#include "eval/kernels.h"

#include <limn/outline.h>

// Red, green and blue are the channels, and the last is the true distance. Inside is above 127.5.
typedef struct lm_msdf_texel {
    uint8_t values[LM_CHANNELS + 1];
} lm_msdf_texel;

// A cell is the square from a texel to its neighbours up and to the right. Its mask has a bit for
// each of 8x8 evenly spread points that is inside, with a byte for each row.
typedef uint64_t lm_cell_mask;
enum { LM_CELL_SAMPLES = 8 };

// The part of a loop from one corner to the next. Its edges are in the same two channels.
typedef struct lm_side {
    uint32_t neighbours[2];          // before and after it, or itself in a loop with no corner
    uint32_t first_near, near_count; // in `near_sides`
    uint32_t color;                  // a bit for each channel
} lm_side;

// Two sides that come within a texel or two of each other, once for each place where they do.
typedef struct lm_near_pair {
    uint32_t side, other;
} lm_near_pair;

// A zeroed one is empty, and its memory serves one shape after another.
typedef struct lm_patch {
    int width, height;
    float range; // in texels
    LM_ARRAY(lm_flat_edge) edges;
    LM_ARRAY(uint32_t) edge_sides; // one more than the index of each edge's side, or 0
    LM_ARRAY(lm_side) sides;
    LM_ARRAY(lm_near_pair) near_pairs;
    LM_ARRAY(uint32_t) near_sides; // the same pairs, listed for each side
    // All the edges, and then those of the blocks that are being measured.
    LM_ARRAY(lm_colored_edge) lists;
    LM_ARRAY(lm_lanes) matters; // for each of those: the parts of its block that need it
    LM_ARRAY(lm_cell_mask) cells;
    LM_ARRAY(lm_msdf_texel) texels;
} lm_patch;

// Where a path lies in a patch.
typedef struct lm_patch_view {
    double x, y;  // the point at the first texel
    double scale; // texels to a unit
    int width, height;
    double range;
} lm_patch_view;

// False when memory runs out. Denormals must be flushed.
bool lm_patch_bake(lm_patch *patch, const limn_path *path, lm_patch_view view,
                   limn_bake_format format);
// Writes a part of it, counted from the top left, as rows of RGBA8.
void lm_patch_copy(const lm_patch *patch, limn_region part, limn_bake_format format,
                   uint8_t *pixels, ptrdiff_t stride);
void lm_patch_free(lm_patch *patch);

// Fails unless the format has a byte for each channel.
bool lm_check_patch_format(limn_bake_format format, limn_error *error);

static inline bool lm_has_channels(limn_bake_format format) {
    return format == LIMN_BAKE_MSDF || format == LIMN_BAKE_MTSDF;
}

static inline uint8_t lm_median(lm_msdf_texel t) {
    uint8_t low = t.values[0] < t.values[1] ? t.values[0] : t.values[1];
    uint8_t high = t.values[0] < t.values[1] ? t.values[1] : t.values[0];
    return t.values[2] < low ? low : t.values[2] > high ? high : t.values[2];
}

// ---- The steps, in order ----

// cells.c: adds an edge to the cells, which start as zero. After the last, lm_fill_cells ends them.
void lm_cross_cells(lm_patch *patch, const lm_edge *edge);
void lm_fill_cells(lm_patch *patch);
// sides.c: splits the edges of a closed loop into sides. `sides` must have room for them.
void lm_add_sides(lm_patch *patch, size_t first, size_t end);
// coloring.c: lists the edges with their channels. False when memory runs out.
bool lm_color_edges(lm_patch *patch);
// distances.c: false when memory runs out.
bool lm_measure_texels(lm_patch *patch);
// correction.c
void lm_correct_texels(lm_patch *patch);
