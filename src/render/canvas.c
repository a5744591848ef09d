// Painting single tiles: as a flat fill, from one row or column, or block by block.
#include "render/canvas.h"

#include <math.h>
#include <string.h>

typedef uint32_t block[LM_ROWS][LM_LANES];

static int smaller(int a, int b) { return a < b ? a : b; }
static int larger(int a, int b) { return a > b ? a : b; }

lm_canvas lm_canvas_for(const lm_pass *pass, const lm_kernels *kernels, lm_table_data *tables,
                        uint32_t max_steps) {
    limn_region r = pass->region;
    lm_rect v = {r.x, pass->height - r.y - r.height, r.width, r.height};
    lm_rect quads = {v.x & ~1, v.y & ~1, (v.width + (v.x & 1) + 1) & ~1,
                     (v.height + (v.y & 1) + 1) & ~1};
    return (lm_canvas){pass, kernels, tables, max_steps, v, quads, false};
}

static lm_rect overlap(lm_rect a, lm_rect b) {
    int x = larger(a.x, b.x), y = larger(a.y, b.y);
    return (lm_rect){x, y, smaller(a.x + a.width, b.x + b.width) - x,
                     smaller(a.y + a.height, b.y + b.height) - y};
}

// The pixels from (x, y) to the right and upward.
static lm_target pixels_from(const lm_canvas *canvas, int x, int y) {
    const lm_pass *pass = canvas->pass;
    ptrdiff_t row = canvas->visible.y + canvas->visible.height - 1 - y;
    return (lm_target){pass->pixels + row * pass->stride + 4 * (ptrdiff_t)(x - canvas->visible.x),
                       -pass->stride};
}

// Runs the plan on a rectangle of at most one block. It writes whole rows of LM_LANES pixels.
static bool run_block(const lm_canvas *canvas, lm_brush *brush, lm_rect r, lm_target target) {
    const lm_plan *plan = &brush->plan;
    canvas->kernels->set_centres(plan->registers + LM_X_REGISTER, r.x, r.width,
                                 canvas->pass->offset_x);
    canvas->kernels->set_centres(plan->registers + LM_Y_REGISTER, r.y, r.height,
                                 canvas->pass->offset_y);
    lm_run run = {plan, canvas->tables, &target, r.height, canvas->max_steps, 0};
    bool ended = canvas->kernels->run(&run);
    brush->endless_line = run.endless_line;
    brush->point_operations +=
        LM_LANES * (plan->narrow_count +
                    (uint64_t)(plan->tape.length - plan->narrow_count - 1) * (uint64_t)r.height);
    return ended;
}

static void copy_rows(lm_target to, const uint32_t *from, size_t from_stride, lm_rect size) {
    for (int row = 0; row < size.height; row++, from += from_stride) {
        char *start = (char *)to.words + row * to.stride;
        if (size.width == LM_LANES)
            memcpy(start, from, LM_NARROW_BYTES);
        else
            memcpy(start, from, 4 * (size_t)size.width);
    }
}

// Paints a cell of a tile from its first block. Along an axis on which the pixel does not depend,
// a cell may be as long as the tile.
static bool paint_cell(const lm_canvas *canvas, lm_brush *brush, lm_rect cell, uint8_t axes) {
    lm_rect shown = overlap(cell, canvas->visible);
    lm_target target = pixels_from(canvas, shown.x, shown.y);
    if (axes == LM_ON_POINT && shown.width == LM_LANES && shown.height == cell.height)
        return run_block(canvas, brush, cell, target);

    alignas(64) block pixels;
    lm_rect first = {cell.x, cell.y, smaller(cell.width, LM_LANES),
                     axes & LM_ON_Y ? cell.height : 2};
    if (!run_block(canvas, brush, first, (lm_target){pixels, sizeof pixels[0]})) return false;
    const uint32_t *corner = &pixels[shown.y - cell.y][shown.x - cell.x];
    if (axes & LM_ON_X)
        copy_rows(target, corner, axes & LM_ON_Y ? LM_LANES : 0, shown);
    else
        canvas->kernels->fill(target, shown.width, shown.height, corner, axes ? LM_LANES : 0);
    return true;
}

static bool paint_tile(const lm_canvas *canvas, lm_brush *brush, lm_rect tile, uint8_t axes) {
    int across = axes & LM_ON_X ? LM_LANES : tile.width,
        up = axes & LM_ON_Y ? LM_ROWS : tile.height;
    for (int y = tile.y; y < tile.y + tile.height; y += up)
        for (int x = tile.x; x < tile.x + tile.width; x += across)
            if (!paint_cell(canvas, brush, overlap((lm_rect){x, y, across, up}, tile), axes))
                return false;
    return true;
}

// A value that follows one axis costs each pixel a sixteenth. The stops are a factor of 8 apart.
static uint32_t cost_color(lm_tape tape) {
    static const float stops[][3] = {
        {0, 0, 0}, {30, 70, 220}, {230, 40, 50}, {255, 220, 40}, {255, 255, 255}};
    float cost = 0;
    for (uint32_t i = 0; i + 1 < tape.length; i++)
        cost += tape.instrs[i].axes == LM_ON_POINT ? 1.0f : 1.0f / LM_ROWS;
    float position = fminf(cost < 4 ? log2f(1 + cost / 4) : log2f(2 * cost) / 3, 3.9999f);
    uint32_t pixel = 0xff000000u, below = (uint32_t)position;
    for (int i = 0; i < 3; i++) {
        float channel =
            stops[below][i] + (stops[below + 1][i] - stops[below][i]) * (position - (float)below);
        pixel |= (uint32_t)(channel + 0.5f) << 8 * i;
    }
    return pixel;
}

limn_status lm_paint(const lm_canvas *canvas, lm_brush *brush, lm_tape tape, const lm_rect *tiles,
                     int count) {
    const lm_instr *output = lm_last_output(tape);
    bool is_flat = lm_is_immediate(output, 0) || canvas->shows_cost;
    uint32_t color = canvas->shows_cost ? cost_color(tape) : output->args[0];
    if (!is_flat && !lm_plan_tape(&brush->plan, tape)) return LIMN_ERROR_MEMORY;
    for (int i = 0; i < count; i++) {
        lm_rect shown = overlap(tiles[i], canvas->visible);
        if (output->axes != LM_ON_POINT)
            brush->filled_samples += (uint64_t)shown.width * (uint64_t)shown.height;
        if (is_flat)
            canvas->kernels->fill(pixels_from(canvas, shown.x, shown.y), shown.width, shown.height,
                                  &color, 0);
        else if (!paint_tile(canvas, brush, tiles[i], output->axes))
            return LIMN_ERROR_STEPS;
    }
    return LIMN_OK;
}
