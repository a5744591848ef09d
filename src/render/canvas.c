// Filling and copying rectangles of a request's pixels.
#include "render/canvas.h"

#include "render/buffer.h"
#include "render/instance.h"

#include <string.h>

lm_canvas lm_canvas_for(const lm_draw_request *request, const lm_kernels *kernels,
                        lm_table_data *tables, uint32_t max_steps) {
    limn_region r = request->region;
    lm_rect v = {r.x, request->height - r.y - r.height, r.width, r.height};
    lm_rect quads = {v.x & ~1, v.y & ~1, (v.width + (v.x & 1) + 1) & ~1,
                     (v.height + (v.y & 1) + 1) & ~1};
    return (lm_canvas){
        request, kernels,        tables, max_steps, v, quads, request->plane_stride ? LM_PLANES : 1,
        false,   LM_JIT_WHEN_HOT};
}

bool lm_check_draw_status(const lm_canvas *canvas, limn_status status, uint32_t line,
                          limn_error *error) {
    switch (status) {
    case LIMN_OK: return true;
    case LIMN_ERROR_CANCELLED: return lm_fail(error, LIMN_ERROR_CANCELLED, "cancelled");
    case LIMN_ERROR_STEPS:
        return lm_fail_steps(canvas->request->program, line, canvas->max_steps, error);
    default: return lm_fail_memory(error);
    }
}

static void fill(const lm_canvas *canvas, int plane, lm_rect r, uint32_t word) {
    lm_target to = lm_canvas_target(canvas, plane, r.x, r.y);
    if (canvas->request->format != LIMN_FORMAT_A8)
        canvas->kernels->fill(to, r.width, r.height, &word, 0);
    else
        for (ptrdiff_t row = 0; row < r.height; row++)
            memset((char *)to.words + row * to.stride, (int)(word >> 24), (size_t)r.width);
}

void lm_canvas_fill(const lm_canvas *canvas, int plane, lm_rect r, uint32_t word) {
    const limn_texture *buffer = canvas->request->buffer;
    if (!buffer) {
        fill(canvas, plane, r, word);
        return;
    }
    for (int y = r.y; y < r.y + r.height; y += LM_ROWS) {
        uint64_t *block = lm_buffer_block(buffer->buffer, plane, r.x, y);
        for (int x = r.x; x < r.x + r.width; x += LM_LANES, block++) {
            if (*block == word) continue;
            fill(canvas, plane, lm_overlap((lm_rect){x, y, LM_LANES, LM_ROWS}, r), word);
            *block = word;
        }
    }
}

void lm_canvas_mark(const lm_canvas *canvas, int plane, lm_rect r, uint64_t word) {
    const limn_texture *buffer = canvas->request->buffer;
    for (int y = r.y; buffer && y < r.y + r.height; y += LM_ROWS) {
        uint64_t *block = lm_buffer_block(buffer->buffer, plane, r.x, y);
        for (int x = 0; x < r.width; x += LM_LANES) *block++ = word;
    }
}

void lm_canvas_copy(const lm_canvas *canvas, int plane, lm_rect r, const uint32_t *from,
                    const uint32_t *kept, size_t stride) {
    lm_target to = lm_canvas_target(canvas, plane, r.x, r.y);
    for (size_t row = 0; row < (size_t)r.height; row++, from += stride) {
        char *start = (char *)to.words + (ptrdiff_t)row * to.stride;
        for (size_t i = 0; kept && i < (size_t)r.width; i++)
            if (!kept[row * stride + i]) memcpy(start + i * sizeof *from, from + i, sizeof *from);
        if (kept) continue;
        if (r.width == LM_LANES)
            memcpy(start, from, LM_NARROW_BYTES);
        else
            memcpy(start, from, sizeof *from * (size_t)r.width);
    }
}
