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
    return (lm_canvas){pass, kernels, tables, max_steps, v, quads, false, LM_JIT_WHEN_HOT};
}

void lm_brush_free(lm_brush *brush) {
    lm_plan_free(&brush->plan);
    lm_jit_destroy(brush->jit);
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

static limn_status interpret(const lm_canvas *canvas, lm_brush *brush, lm_tape tape,
                             const lm_rect *tiles, int count) {
    if (!lm_plan_tape(&brush->plan, tape)) return LIMN_ERROR_MEMORY;
    for (int i = 0; i < count; i++)
        if (!paint_tile(canvas, brush, tiles[i], lm_last_output(tape)->axes))
            return LIMN_ERROR_STEPS;
    return LIMN_OK;
}

static void set_all_centres(const lm_canvas *canvas, float *to, int first, int count,
                            float offset) {
    for (int done = 0; done < count; done += LM_LANES)
        canvas->kernels->set_centres(to + done, first + done, smaller(count - done, LM_LANES),
                                     offset);
}

static int round_up(int count, int power_of_two) {
    return (count + power_of_two - 1) & -power_of_two;
}

// A cell that is not all shown, or not whole groups, is drawn aside and copied.
static bool run_routine(const lm_canvas *canvas, lm_brush *brush, lm_routine *routine, lm_tape tape,
                        lm_rect cell) {
    lm_jit_frame *frame = lm_jit_frame_of(brush->jit);
    set_all_centres(canvas, frame->xs, cell.x, cell.width, canvas->pass->offset_x);
    set_all_centres(canvas, frame->ys, cell.y, cell.height, canvas->pass->offset_y);
    lm_rect shown = overlap(cell, canvas->visible);
    lm_target target = pixels_from(canvas, shown.x, shown.y);
    lm_jit_call call = {routine,
                        tape,
                        canvas->tables,
                        &target,
                        round_up(cell.width, routine->group_width),
                        round_up(cell.height, LM_GROUP_ROWS),
                        canvas->max_steps};
    brush->point_operations += (uint64_t)routine->wide_count * (uint64_t)(call.columns * call.rows);
    if (call.columns == shown.width && call.rows == shown.height)
        return lm_jit_run(brush->jit, &call);

    alignas(64) uint32_t pixels[LM_JIT_SIDE][LM_JIT_SIDE];
    call.targets = &(lm_target){pixels, sizeof pixels[0]};
    if (!lm_jit_run(brush->jit, &call)) return false;
    copy_rows(target, &pixels[shown.y - cell.y][shown.x - cell.x], LM_JIT_SIDE, shown);
    return true;
}

static limn_status run_compiled(const lm_canvas *canvas, lm_brush *brush, lm_routine *routine,
                                lm_tape tape, lm_rect tile) {
    limn_status status = LIMN_OK;
    for (int y = tile.y; y < tile.y + tile.height; y += LM_JIT_SIDE) {
        for (int x = tile.x; x < tile.x + tile.width && !status; x += LM_JIT_SIDE) {
            lm_rect cell = overlap((lm_rect){x, y, LM_JIT_SIDE, LM_JIT_SIDE}, tile);
            if (!run_routine(canvas, brush, routine, tape, cell))
                status = interpret(canvas, brush, tape, &cell, 1);
        }
    }
    return status;
}

static uint64_t shown_area(const lm_canvas *canvas, const lm_rect *tiles, int count) {
    uint64_t area = 0;
    for (int i = 0; i < count; i++) {
        lm_rect shown = overlap(tiles[i], canvas->visible);
        area += (uint64_t)shown.width * (uint64_t)shown.height;
    }
    return area;
}

static void fill(const lm_canvas *canvas, const lm_rect *tiles, int count, uint32_t color) {
    for (int i = 0; i < count; i++) {
        lm_rect shown = overlap(tiles[i], canvas->visible);
        canvas->kernels->fill(pixels_from(canvas, shown.x, shown.y), shown.width, shown.height,
                              &color, 0);
    }
}

limn_status lm_paint(const lm_canvas *canvas, lm_brush *brush, lm_tape tape, const lm_rect *tiles,
                     int count) {
    const lm_instr *output = lm_last_output(tape);
    uint64_t area = shown_area(canvas, tiles, count);
    if (output->axes != LM_ON_POINT) brush->filled_samples += area;
    if (lm_is_immediate(output, 0) || canvas->shows_cost) {
        fill(canvas, tiles, count, canvas->shows_cost ? cost_color(tape) : output->args[0]);
        return LIMN_OK;
    }
    if (output->axes != LM_ON_POINT) return interpret(canvas, brush, tape, tiles, count);

    if (!brush->jit && !(brush->jit = lm_jit_create(canvas->kernels, canvas->jit_mode)))
        return LIMN_ERROR_MEMORY;
    lm_routine *routine =
        lm_jit_find(brush->jit, tape, canvas->tables, (uint32_t)(area / LM_LANES / LM_ROWS));
    if (!routine) return interpret(canvas, brush, tape, tiles, count);
    limn_status status = LIMN_OK;
    for (int i = 0; i < count && !status; i++)
        status = run_compiled(canvas, brush, routine, tape, tiles[i]);
    return status;
}
