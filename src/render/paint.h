// Painting single tiles, with no further pruning.
#pragma once

#include "render/canvas.h"

// One worker's own. A zeroed one is ready.
typedef struct lm_brush {
    lm_plan plan;
    lm_jit *jit;
    uint32_t *aside; // for each output, LM_JIT_SIDE rows that cannot go straight to the canvas
    uint64_t filled_samples, point_operations;
    uint32_t endless_line; // after LIMN_ERROR_STEPS
} lm_brush;

void lm_brush_free(lm_brush *brush);

// Paints tiles that share a tape. Each lies on whole quads, within the canvas's. The tape has an
// output for each plane, and may then have one for the pixels that stay as they are.
limn_status lm_paint(const lm_canvas *canvas, lm_brush *brush, lm_tape tape, const lm_rect *tiles,
                     int count);
