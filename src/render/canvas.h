// Where a request's pixels go. Bytes are one plane, and floats are four.
#pragma once

#include "jit/jit.h"
#include "render/device.h"

// A rectangle in gl_FragCoord pixels, which count from the bottom left.
typedef struct lm_rect {
    int x, y, width, height;
} lm_rect;

// What all workers share while they draw one request.
typedef struct lm_canvas {
    const lm_draw_request *request;
    const lm_kernels *kernels;
    lm_table_data *tables;
    uint32_t max_steps;
    lm_rect visible; // the request's region
    lm_rect quads;   // the same, grown to whole quads of 2x2 pixels
    int planes;
    bool shows_cost;
    lm_jit_mode jit_mode;
} lm_canvas;

lm_canvas lm_canvas_for(const lm_draw_request *request, const lm_kernels *kernels,
                        lm_table_data *tables, uint32_t max_steps);

// Turns the workers' status into an error. After LIMN_ERROR_STEPS, `line` is the loop to blame.
bool lm_check_draw_status(const lm_canvas *canvas, limn_status status, uint32_t line,
                          limn_error *error);

// gl_FragCoord along one axis.
static inline float lm_pixel_centre(int pixel, float offset) {
    return (float)pixel + 0.5f + offset;
}

static inline int lm_smaller(int a, int b) { return a < b ? a : b; }

static inline lm_rect lm_overlap(lm_rect a, lm_rect b) {
    int x = a.x > b.x ? a.x : b.x, y = a.y > b.y ? a.y : b.y;
    return (lm_rect){x, y, lm_smaller(a.x + a.width, b.x + b.width) - x,
                     lm_smaller(a.y + a.height, b.y + b.height) - y};
}

static inline bool lm_is_empty(lm_rect r) { return r.width <= 0 || r.height <= 0; }

// Writes gl_FragCoord for each column and row of a rectangle.
static inline void lm_canvas_centres(const lm_canvas *canvas, void *xs, void *ys, lm_rect r) {
    for (int done = 0; done < r.width; done += LM_LANES)
        canvas->kernels->set_centres((float *)xs + done, r.x + done,
                                     lm_smaller(r.width - done, LM_LANES),
                                     canvas->request->offset_x);
    for (int done = 0; done < r.height; done += LM_LANES)
        canvas->kernels->set_centres((float *)ys + done, r.y + done,
                                     lm_smaller(r.height - done, LM_LANES),
                                     canvas->request->offset_y);
}

// A plane's words from a visible pixel to the right and upward.
static inline lm_target lm_canvas_target(const lm_canvas *canvas, int plane, int x, int y) {
    const lm_draw_request *request = canvas->request;
    ptrdiff_t row = canvas->visible.y + canvas->visible.height - 1 - y;
    ptrdiff_t size = request->format == LIMN_FORMAT_A8 ? 1 : 4;
    return (lm_target){request->pixels + plane * request->plane_stride + row * request->stride +
                           size * (x - canvas->visible.x),
                       -request->stride};
}

// The rectangles below are visible ones. For a buffer they are also whole blocks.

void lm_canvas_fill(const lm_canvas *canvas, int plane, lm_rect r, uint32_t word);
// Notes what a buffer's blocks hold once they have been drawn: one word, or LM_VARIED_BLOCK.
void lm_canvas_mark(const lm_canvas *canvas, int plane, lm_rect r, uint64_t word);
// The rows of `from` are `stride` words apart, as are those of `kept`, which may be NULL. Pixels
// whose word there is set stay as they are.
void lm_canvas_copy(const lm_canvas *canvas, int plane, lm_rect r, const uint32_t *from,
                    const uint32_t *kept, size_t stride);
