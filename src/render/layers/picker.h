// Finding the layer at a point.
#pragma once

#include "render/device.h"

typedef struct lm_picker lm_picker;

// `max_steps` is the caller's option. NULL when memory runs out.
lm_picker *lm_picker_create(uint64_t max_steps);
void lm_picker_destroy(lm_picker *picker);

// As limn_engine_pick, at a gl_FragCoord. It leaves `id` alone if there is no layer.
bool lm_pick(lm_picker *picker, lm_draw_request request, limn_vec2 point, float reach, uint64_t *id,
             limn_error *error);
