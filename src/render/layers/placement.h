// Where a layer's box lies among the pixels.
#pragma once

#include "base/plane.h"
#include "render/device.h"
#include "render/layers/stack.h"

// gl_FragCoord is a point's coordinates times `scale`, plus `shift`.
typedef struct lm_view_map {
    lm_vector scale, shift;
    // LM_COVER_PIXELS, or more in a view whose pixel is under 1e-20, the least that coverages use.
    double cover_pixels;
} lm_view_map;

static inline lm_view_map lm_view_map_of(const lm_draw_request *request) {
    const lm_word *view = request->words + request->program->stack->view_slot;
    double across = 1.0 / view[LM_VIEW_PIXEL].f,
           up = request->program->is_in_pixels ? -across : across;
    return (lm_view_map){{across, up},
                         {view[LM_VIEW_HALF_WIDTH].f - view[LM_VIEW_X].f * across,
                          view[LM_VIEW_HALF_HEIGHT].f - view[LM_VIEW_Y].f * up},
                         LM_COVER_PIXELS * lm_greater(1, 1e-20 * across)};
}

// Outside this box of gl_FragCoord, the layer is transparent. A side that is not known is NaN.
static inline lm_box lm_place_layer(const lm_view_map *map, limn_bounds b) {
    bool is_flipped = map->scale.y < 0;
    return lm_box_widen((lm_box){b.x0 * map->scale.x + map->shift.x,
                                 (is_flipped ? b.y1 : b.y0) * map->scale.y + map->shift.y,
                                 b.x1 * map->scale.x + map->shift.x,
                                 (is_flipped ? b.y0 : b.y1) * map->scale.y + map->shift.y},
                        map->cover_pixels);
}
