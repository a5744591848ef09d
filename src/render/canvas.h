// Painting single tiles into a pass's pixels, with no further pruning.
#pragma once

#include "jit/jit.h"
#include "render/device.h"

// A rectangle in gl_FragCoord pixels, which count from the bottom left.
typedef struct lm_rect {
    int x, y, width, height;
} lm_rect;

// What all workers share while they draw one pass.
typedef struct lm_canvas {
    const lm_pass *pass;
    const lm_kernels *kernels;
    lm_table_data *tables;
    uint32_t max_steps;
    lm_rect visible; // the pass's region
    lm_rect quads;   // that, grown to whole quads
    bool shows_cost;
    lm_jit_mode jit_mode;
} lm_canvas;

// One worker's own. A zeroed one is ready.
typedef struct lm_brush {
    lm_plan plan;
    lm_jit *jit;
    uint64_t filled_samples, point_operations;
    uint32_t endless_line; // after LIMN_ERROR_STEPS
} lm_brush;

void lm_brush_free(lm_brush *brush);

lm_canvas lm_canvas_for(const lm_pass *pass, const lm_kernels *kernels, lm_table_data *tables,
                        uint32_t max_steps);

// gl_FragCoord along one axis.
static inline float lm_pixel_centre(int pixel, float offset) {
    return (float)pixel + 0.5f + offset;
}

// Paints tiles that share a tape. Each lies on whole quads, within the canvas's.
limn_status lm_paint(const lm_canvas *canvas, lm_brush *brush, lm_tape tape, const lm_rect *tiles,
                     int count);
