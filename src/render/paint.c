// Painting tiles: as a flat fill, from one row or column, by the kernels, or by machine code.
#include "render/paint.h"

#include "render/buffer.h"
#include "render/instance.h"

#include <math.h>

typedef struct painter {
    const lm_canvas *canvas;
    lm_evaluator *evaluator;
    lm_tape tape;
    const lm_instr *outputs;
    bool keeps; // the last output is a mask of the pixels that stay as they are
    uint8_t axes;
} painter;

// Points the outputs at the canvas if `computed` is exactly the visible part of the cell, and
// returns true. Otherwise it points them at the scratch rows.
static bool set_targets(const painter *p, lm_rect cell, lm_rect computed,
                        lm_target targets[LM_MAX_OUTPUTS]) {
    lm_rect shown = lm_overlap(cell, p->canvas->visible);
    bool is_direct = p->axes == LM_ON_POINT && !p->keeps && shown.width == computed.width &&
                     shown.height == computed.height;
    for (int i = 0; i < p->canvas->planes + p->keeps; i++)
        targets[i] = is_direct ? lm_canvas_target(p->canvas, i, shown.x, shown.y)
                               : (lm_target){p->evaluator->scratch + i * LM_SCRATCH_WORDS,
                                             LM_JIT_SIDE * sizeof(uint32_t)};
    return is_direct;
}

// Along an axis on which the pixels do not depend, the first row or column serves for all.
static void copy_from_scratch(const painter *p, lm_rect cell) {
    const lm_canvas *canvas = p->canvas;
    lm_rect shown = lm_overlap(cell, canvas->visible);
    const uint32_t *corner =
        p->evaluator->scratch + (shown.y - cell.y) * LM_JIT_SIDE + (shown.x - cell.x);
    const uint32_t *kept = p->keeps ? corner + canvas->planes * LM_SCRATCH_WORDS : NULL;
    for (int plane = 0; plane < canvas->planes; plane++, corner += LM_SCRATCH_WORDS) {
        if (p->axes & LM_ON_X)
            lm_canvas_copy(canvas, plane, shown, corner, kept, p->axes & LM_ON_Y ? LM_JIT_SIDE : 0);
        else
            canvas->kernels->fill(lm_canvas_target(canvas, plane, shown.x, shown.y), shown.width,
                                  shown.height, corner, LM_JIT_SIDE);
    }
}

// A cell is one block, but as long as its tile along an axis on which the pixels do not depend.
static bool interpret_cell(const painter *p, lm_rect cell) {
    lm_rect first = {cell.x, cell.y, lm_smaller(cell.width, LM_LANES),
                     p->axes & LM_ON_Y ? cell.height : 2};
    lm_target targets[LM_MAX_OUTPUTS];
    bool is_direct =
        set_targets(p, cell, (lm_rect){.width = LM_LANES, .height = first.height}, targets);
    bool ended = lm_evaluator_interpret(p->evaluator, p->canvas, p->canvas->tables, first, targets);
    if (ended && !is_direct) copy_from_scratch(p, cell);
    return ended;
}

static limn_status interpret(const painter *p, const lm_rect *tiles, int count) {
    if (!lm_plan_tape(&p->evaluator->plan, p->tape)) return LIMN_ERROR_MEMORY;
    for (const lm_rect *tile = tiles; tile < tiles + count; tile++) {
        int across = p->axes & LM_ON_X ? LM_LANES : tile->width,
            up = p->axes & LM_ON_Y ? LM_ROWS : tile->height;
        for (int y = tile->y; y < tile->y + tile->height; y += up)
            for (int x = tile->x; x < tile->x + tile->width; x += across)
                if (!interpret_cell(p, lm_overlap((lm_rect){x, y, across, up}, *tile)))
                    return LIMN_ERROR_STEPS;
    }
    return LIMN_OK;
}

static bool run_routine(const painter *p, lm_routine *routine, lm_rect cell) {
    lm_target targets[LM_MAX_OUTPUTS];
    bool is_direct = set_targets(p, cell, lm_whole_groups(routine, cell), targets);
    if (!lm_evaluator_run(p->evaluator, p->canvas,
                          (lm_shading){p->tape, p->canvas->tables, routine, false}, cell, targets))
        return false;
    if (!is_direct) copy_from_scratch(p, cell);
    return true;
}

static limn_status run_compiled(const painter *p, lm_routine *routine, lm_rect tile) {
    limn_status status = LIMN_OK;
    for (int y = tile.y; y < tile.y + tile.height; y += LM_JIT_SIDE) {
        for (int x = tile.x; x < tile.x + tile.width && !status; x += LM_JIT_SIDE) {
            lm_rect cell = lm_overlap((lm_rect){x, y, LM_JIT_SIDE, LM_JIT_SIDE}, tile);
            if (!run_routine(p, routine, cell)) status = interpret(p, &cell, 1);
        }
    }
    return status;
}

static limn_status compute(const painter *p, const lm_rect *tiles, int count, uint64_t area) {
    lm_evaluator *evaluator = p->evaluator;
    if (!lm_evaluator_prepare(evaluator, p->canvas)) return LIMN_ERROR_MEMORY;
    uint32_t blocks = (uint32_t)(area / LM_LANES / LM_ROWS);
    lm_routine *routine = NULL;
    if (p->axes == LM_ON_POINT &&
        !lm_jit_find(evaluator->jit, p->tape, p->canvas->tables, blocks, &routine))
        return LIMN_ERROR_MEMORY;
    if (!routine) return interpret(p, tiles, count);
    limn_status status = LIMN_OK;
    for (int i = 0; i < count && !status; i++) status = run_compiled(p, routine, tiles[i]);
    return status;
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

static uint32_t flat_word(const painter *p, int plane) {
    if (!p->canvas->shows_cost) return p->outputs[plane].args[0];
    uint32_t color = cost_color(p->tape);
    if (p->canvas->planes == 1) return color;
    return (lm_word){.f = (float)(color >> 8 * plane & 255) / 255}.u;
}

limn_status lm_paint(const lm_canvas *canvas, lm_evaluator *evaluator, lm_tape tape,
                     const lm_rect *tiles, int count) {
    const lm_instr *last = lm_last_output(tape);
    painter p = {
        canvas, evaluator, tape, last - last->args[1], (int)last->args[1] == canvas->planes, 0};
    bool keeps_all = p.keeps && lm_is_immediate(last, 0) && last->args[0];
    if (p.keeps && lm_is_immediate(last, 0)) {
        p.keeps = false;
        p.tape.length--;
    }
    p.axes = p.keeps ? LM_ON_POINT : keeps_all ? 0 : lm_output_axes(p.tape);
    bool is_flat = !p.axes || canvas->shows_cost;

    uint64_t area = 0;
    for (int i = 0; i < count; i++) {
        lm_rect shown = lm_overlap(tiles[i], canvas->visible);
        area += (uint64_t)shown.width * (uint64_t)shown.height;
        for (int plane = 0; plane < canvas->planes && !keeps_all; plane++) {
            const lm_instr *output = &p.outputs[plane];
            if (is_flat)
                lm_canvas_fill(canvas, plane, shown, flat_word(&p, plane));
            else if (canvas->request->buffer)
                lm_canvas_mark(canvas, plane, shown,
                               output->axes || p.keeps ? LM_VARIED_BLOCK : output->args[0]);
        }
    }
    if (p.axes != LM_ON_POINT) evaluator->filled_samples += area;
    return is_flat ? LIMN_OK : compute(&p, tiles, count, area);
}
