// Splitting a tile into at most 16, one for each lane.
#pragma once

#include "render/canvas.h"

enum {
    LM_SMALL_SIDE = 64,   // tiles this large split into blocks
    LM_SHARED_SIDE = 256, // tiles this large are always shared among the workers
};

// The tiles go along the rows, from the bottom left.
typedef struct lm_subtiles {
    int side, count;
    lm_rect tiles[LM_LANES];
    lm_boxes boxes;
} lm_subtiles;

static inline void lm_set_box(lm_boxes *boxes, int lane, const lm_draw_request *request,
                              lm_rect r) {
    boxes->x_low[lane] = lm_pixel_centre(r.x, request->offset_x);
    boxes->x_high[lane] = lm_pixel_centre(r.x + r.width - 1, request->offset_x);
    boxes->y_low[lane] = lm_pixel_centre(r.y, request->offset_y);
    boxes->y_high[lane] = lm_pixel_centre(r.y + r.height - 1, request->offset_y);
}

static inline void lm_set_boxes(lm_boxes *boxes, const lm_draw_request *request, lm_rect r) {
    for (int lane = 0; lane < LM_LANES; lane++) lm_set_box(boxes, lane, request, r);
}

// Sides go 16, 64, 256 and then double, so that the many small tiles each fill all 16 lanes.
static inline void lm_split_tile(unsigned least_side, const lm_draw_request *restrict request,
                                 lm_rect tile, lm_subtiles *restrict s) {
    int shift = __builtin_ctz(least_side);
    while ((int64_t)(((tile.width - 1) >> shift) + 1) * (((tile.height - 1) >> shift) + 1) >
           LM_LANES)
        shift += 1 << shift < LM_SHARED_SIDE ? 2 : 1;
    int side = 1 << shift;
    s->side = side;
    s->count = 0;
    int right = tile.x + tile.width, top = tile.y + tile.height;
    for (int y = tile.y; y < top; y += side)
        for (int x = tile.x; x < right; x += side)
            s->tiles[s->count++] = (lm_rect){x, y, right - x < side ? right - x : side,
                                             top - y < side ? top - y : side};
    for (int lane = s->count; lane < LM_LANES; lane++) s->tiles[lane] = s->tiles[0];
    for (int lane = 0; lane < LM_LANES; lane++)
        lm_set_box(&s->boxes, lane, request, s->tiles[lane]);
}

// A block's rows are too far apart for the hardware prefetcher. Requested here, they arrive while
// the tile is pruned. GCC would drop a call to a function that only prefetches.
static inline __attribute__((always_inline)) void lm_prefetch_pixels(const lm_canvas *canvas,
                                                                     lm_rect tile) {
    lm_rect shown = canvas->visible;
    int left = tile.x - shown.x, top = shown.y + shown.height - tile.y - tile.height;
    if (left < 0 || top < 0 || top + tile.height > shown.height) return;
    for (int row = top + tile.height; row-- > top;)
        for (ptrdiff_t column = left; column < left + tile.width; column += LM_LANES)
            __builtin_prefetch(canvas->request->pixels + row * canvas->request->stride + 4 * column,
                               1);
}
