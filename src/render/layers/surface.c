// Reading, blending and writing a surface's blocks.
#include "render/layers/surface.h"

#include "render/buffer.h"

#include <string.h>

enum { ALPHA = 3 };

// The first run of blocks in a row, and the rows above that have all of the same run.
lm_rect lm_take_blocks(lm_rect tile, lm_lanes *blocks) {
    unsigned left = *blocks, first = (unsigned)__builtin_ctz(left),
             room = LM_TILE_BLOCKS - first % LM_TILE_BLOCKS;
    unsigned columns = (unsigned)__builtin_ctz(~(left >> first) | 1u << room);
    int rows = 0;
    for (unsigned run = ((1u << columns) - 1) << first; (left & run) == run; run <<= LM_TILE_BLOCKS)
        left &= ~run, rows++;
    *blocks = (lm_lanes)left;
    lm_rect corner = lm_block_at(tile, first);
    return lm_overlap(tile, (lm_rect){corner.x, corner.y, (int)columns * LM_LANES, rows * LM_ROWS});
}

void lm_surface_start(lm_surface *s, const lm_canvas *canvas, lm_rect tile, bool is_over) {
    s->canvas = canvas;
    s->tile = tile;
    s->blocks = lm_blocks_meeting(tile, tile);
    s->unread = is_over ? s->blocks : 0;
    s->flat = is_over ? 0 : s->blocks;
    s->opaque = 0;
    memset(s->flat_colors, 0, sizeof s->flat_colors);
}

static ptrdiff_t offset_of(const lm_surface *s, lm_rect r) {
    return (r.y - s->tile.y) * LM_SURFACE_ROW + (r.x - s->tile.x);
}

static lm_colors colors_of(lm_surface *s, lm_rect r, bool is_opaque) {
    return (lm_colors){s->pixels + offset_of(s, r),
                       LM_SURFACE_PLANE,
                       LM_SURFACE_ROW,
                       r.width,
                       r.height,
                       is_opaque};
}

// Returns whether the block is known to be opaque. A row's last vector may pass the block's edge,
// so a block that starts outside the region is read into scratch memory first.
static bool read_block(lm_surface *s, lm_rect block) {
    const lm_canvas *canvas = s->canvas;
    lm_rect r = lm_overlap(block, canvas->visible);
    lm_colors to = colors_of(s, r, false);
    alignas(64) float scratch[LM_PLANES][LM_ROWS][LM_LANES];
    bool is_opaque = false;
    if (canvas->planes == 1) {
        lm_colors whole =
            r.x == block.x ? to : (lm_colors){&scratch[0][0][0], LM_ROWS * LM_LANES, LM_LANES,
                                              r.width,           r.height,           false};
        is_opaque = canvas->kernels->unpack(&whole, lm_canvas_target(canvas, 0, r.x, r.y),
                                            canvas->request->format);
        if (r.x == block.x) return is_opaque;
    }
    for (int plane = 0; plane < LM_PLANES; plane++)
        for (int row = 0; row < r.height; row++)
            memcpy(to.first + plane * to.plane + row * to.row,
                   canvas->planes == 1 ? scratch[plane][row]
                                       : lm_canvas_target(canvas, plane, r.x, r.y + row).words,
                   (size_t)r.width * sizeof(float));
    return is_opaque;
}

// Gives each pixel of some blocks its own colour.
static void spread(lm_surface *s, lm_lanes blocks) {
    EACH_LANE (lane, blocks & s->unread)
        s->opaque |= (lm_lanes)(read_block(s, lm_block_at(s->tile, lane)) << lane);
    EACH_LANE (lane, blocks & s->flat) {
        lm_colors to = colors_of(s, lm_block_at(s->tile, lane), false);
        lm_ink ink = {.blend = LM_BLEND_COPY};
        for (int i = 0; i < LM_PLANES; i++)
            ink.channels[i] = &s->flat_colors[(i + ALPHA) % LM_PLANES][lane];
        s->canvas->kernels->blend(&to, &ink);
    }
    s->unread &= (lm_lanes)~blocks;
    s->flat &= (lm_lanes)~blocks;
}

void lm_surface_blend(lm_surface *s, lm_rect r, const lm_ink *ink) {
    lm_lanes blocks = lm_blocks_meeting(s->tile, r);
    if (ink->blend == LM_BLEND_COPY) s->flat &= (lm_lanes)~blocks;
    if (blocks & (s->unread | s->flat)) spread(s, blocks);
    lm_colors to = colors_of(s, r, !(blocks & ~s->opaque));
    s->canvas->kernels->blend(&to, ink);
}

void lm_surface_blend_flat(lm_surface *s, lm_lanes blocks, const lm_ink *ink) {
    lm_lanes solid = 0;
    EACH_LANE (lane, ink->blend == LIMN_BLEND_NORMAL ? blocks : 0)
        solid |= (lm_lanes)((ink->channels[0][lane] * ink->opacity >= 1) << lane);
    s->flat |= solid;
    s->unread &= (lm_lanes)~solid;
    s->opaque |= solid;
    EACH_LANE (lane, blocks & ~s->flat) {
        lm_ink one = *ink;
        for (int i = 0; i < LM_PLANES; i++) one.channels[i] += lane;
        one.varies = 0;
        lm_surface_blend(s, lm_block_at(s->tile, lane), &one);
    }
    if (!(blocks & s->flat)) return;
    float laid[LM_LANES] = {0};
    EACH_LANE (lane, blocks & s->flat) laid[lane] = ink->channels[0][lane];
    lm_ink all = *ink;
    all.channels[0] = laid;
    all.varies = (1 << LM_PLANES) - 1;
    s->canvas->kernels->blend(&(lm_colors){s->flat_colors[0], LM_LANES, 0, LM_LANES, 1, false},
                              &all);
}

void lm_surface_blend_group(lm_surface *s, const lm_surface *group, lm_lanes blocks, float opacity,
                            int blend) {
    lm_ink ink = {
        .varies = (1 << LM_PLANES) - 1, .row = LM_SURFACE_ROW, .opacity = opacity, .blend = blend};
    for (lm_lanes left = blocks & (lm_lanes)~group->flat; left;) {
        lm_rect r = lm_take_blocks(s->tile, &left);
        for (int i = 0; i < LM_PLANES; i++)
            ink.channels[i] =
                group->pixels + (i + ALPHA) % LM_PLANES * LM_SURFACE_PLANE + offset_of(s, r);
        lm_surface_blend(s, r, &ink);
    }
    blocks &= group->flat;
    EACH_LANE (lane, blocks)
        if (group->flat_colors[ALPHA][lane] == 0) blocks &= (lm_lanes) ~(1u << lane);
    for (int i = 0; i < LM_PLANES; i++)
        ink.channels[i] = group->flat_colors[(i + ALPHA) % LM_PLANES];
    lm_surface_blend_flat(s, blocks, &ink);
}

static void write_varied(lm_surface *s, lm_rect blocks, bool is_opaque) {
    const lm_canvas *canvas = s->canvas;
    lm_rect r = lm_overlap(blocks, canvas->visible);
    lm_colors from = colors_of(s, r, is_opaque);
    if (canvas->planes == 1) {
        canvas->kernels->pack(&from, lm_canvas_target(canvas, 0, r.x, r.y), canvas->request->format,
                              canvas->request->is_over);
        return;
    }
    for (int plane = 0; plane < LM_PLANES; plane++) {
        lm_canvas_copy(canvas, plane, r, (const uint32_t *)(from.first + plane * from.plane), NULL,
                       LM_SURFACE_ROW);
        lm_canvas_mark(canvas, plane, r, LM_VARIED_BLOCK);
    }
}

static uint64_t write_flat(const lm_surface *s, int plane, const uint32_t words[LM_LANES]) {
    uint64_t area = 0;
    for (lm_lanes left = s->flat, alike; left;) {
        uint32_t word = words[__builtin_ctz(left)];
        alike = 0;
        for (unsigned lane = 0; lane < LM_LANES; lane++)
            alike |= (lm_lanes)((words[lane] == word) << lane);
        alike &= left;
        for (left &= (lm_lanes)~alike; alike;) {
            lm_rect r = lm_overlap(lm_take_blocks(s->tile, &alike), s->canvas->visible);
            lm_canvas_fill(s->canvas, plane, r, word);
            area += (uint64_t)(r.width * r.height);
        }
    }
    return area;
}

uint64_t lm_surface_finish(lm_surface *s) {
    lm_lanes varied = s->blocks & (lm_lanes) ~(s->unread | s->flat);
    for (lm_lanes left = varied & s->opaque; left;)
        write_varied(s, lm_take_blocks(s->tile, &left), true);
    for (lm_lanes left = varied & (lm_lanes)~s->opaque; left;)
        write_varied(s, lm_take_blocks(s->tile, &left), false);
    uint32_t words[LM_PLANES][LM_LANES];
    limn_format format = s->canvas->request->format;
    if (s->canvas->planes > 1)
        memcpy(words, s->flat_colors, sizeof words);
    else
        s->canvas->kernels->pack(&(lm_colors){s->flat_colors[0], LM_LANES, 0, LM_LANES, 1, false},
                                 (lm_target){words, 0},
                                 format == LIMN_FORMAT_A8 ? LIMN_FORMAT_RGBA8 : format, false);
    uint64_t area = 0;
    for (int plane = 0; plane < s->canvas->planes; plane++)
        area = write_flat(s, plane, words[plane]);
    return area;
}
