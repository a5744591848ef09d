// Drawing the paint layers of one small tile. A sweep from the top finds the blocks that opaque
// layers hide. A sweep from the bottom then blends each layer into a surface: as one colour where
// intervals show that it is flat, and otherwise pixel by pixel.
#include "render/layers/tile.h"

#include "base/platform/memory.h"

#include <string.h>

enum {
    SMALL_AREA = 1024, // of a layer, up to which intervals cost more than they save
    LONG_TAPE = 48,    // from here on a tape is pruned for each block
    AHEAD = 4,         // entries, whose layers are fetched before they are needed
};

typedef struct tile_job {
    lm_layer_worker *worker;
    const lm_canvas *canvas;
    const lm_bin *bin;
    lm_surface *surface;
    lm_boxes boxes;
} tile_job;

// Returns the first entry that shows, or SIZE_MAX when memory runs out. A layer in a group hides
// only what is in that group.
static size_t find_shown(const tile_job *d, lm_lanes *shown) {
    lm_lanes open[LIMN_MAX_GROUP_DEPTH + 1] = {d->surface->blocks}, *top = open;
    for (size_t i = d->bin->entries.count; i-- > 0;) {
        const lm_bin_entry *entry = &d->bin->entries.items[i];
        lm_rect r = lm_overlap(entry->rect, d->bin->tile);
        if (entry->kind == LM_LAYER_PUSH) top--;
        shown[i] = *top & lm_blocks_meeting(d->bin->tile, r);
        if (entry->kind == LM_LAYER_POP) *++top = shown[i];
        if (!entry->may_be_opaque || !shown[i] || i == 0 || entry->rect.width < 2 * LM_LANES ||
            entry->rect.height < 2 * LM_ROWS || !d->worker->job->prunes)
            continue;
        lm_bound_layer bound = lm_bind_entry(d->worker, d->bin, entry);
        lm_ink_verdict found;
        if (!bound.tape.instrs || !lm_classify_ink(d->worker, bound, &d->boxes, shown[i], &found))
            return SIZE_MAX;
        shown[i] &= (lm_lanes)~found.clear;
        *top &= (lm_lanes)~found.solid;
        if (!*open) return i;
    }
    return 0;
}

// Outputs that are one number are left off the tape's end, and are blended straight from there.
static void set_ink(lm_ink *ink, const lm_evaluator *evaluator, lm_tape *tape, int blend) {
    const lm_instr *outputs = tape->instrs + tape->length - LM_PLANES;
    unsigned varying = 0;
    for (int i = LM_PLANES; i-- > 0;) {
        bool varies = !lm_is_immediate(&outputs[i], 0);
        varying |= (unsigned)varies << i;
        ink->channels[i] =
            (const float *)(varies ? evaluator->scratch + i * LM_SCRATCH_WORDS : outputs[i].args);
        tape->length -= !varying;
    }
    ink->varies = varying, ink->row = LM_JIT_SIDE, ink->opacity = 1, ink->blend = blend;
}

static bool find_routine(lm_evaluator *evaluator, lm_jit_memo *memo, lm_lanes blocks,
                         lm_shading *s) {
    uint32_t count = (uint32_t)__builtin_popcount(blocks);
    if (lm_output_axes(s->tape) != LM_ON_POINT) return true;
    if (!memo) return lm_jit_find(evaluator->jit, s->tape, s->tables, count, &s->routine);
    if (!lm_jit_find_again(evaluator->jit, s->tape, s->tables, count, memo)) return false;
    s->routine = memo->routine;
    return true;
}

// For the part of a rectangle that lies in some blocks.
static limn_status shade(const tile_job *d, const lm_bound_layer *bound, lm_rect within,
                         lm_lanes blocks) {
    lm_evaluator *evaluator = &d->worker->evaluator;
    lm_shading shading = {bound->tape, bound->tables, NULL, false};
    lm_ink ink;
    set_ink(&ink, evaluator, &shading.tape, bound->blend);
    if (!find_routine(evaluator, bound->memo, blocks, &shading)) return LIMN_ERROR_MEMORY;
    bool is_whole = blocks == lm_blocks_meeting(d->bin->tile, within);
    do {
        lm_rect r = is_whole ? within : lm_overlap(lm_take_blocks(d->bin->tile, &blocks), within);
        limn_status status =
            ink.varies ? lm_evaluator_shade(evaluator, d->canvas, &shading, r) : LIMN_OK;
        if (status) return status;
        lm_surface_blend(d->surface, r, &ink);
    } while (blocks && !is_whole);
    return LIMN_OK;
}

static limn_status shade_pruned(const tile_job *d, const lm_bound_layer *bound, lm_rect within,
                                lm_lanes blocks) {
    lm_pruned *pruned = &d->worker->pruned;
    if (!lm_prune(&d->worker->pruner, bound->tape, blocks, LM_FOR_ONE_BLOCK, pruned))
        return LIMN_ERROR_MEMORY;
    limn_status status = LIMN_OK;
    while (blocks && !status) {
        int lane = __builtin_ctz(blocks);
        status =
            shade(d, &(lm_bound_layer){pruned->tapes[lane], bound->tables, .blend = bound->blend},
                  within, pruned->alike[lane]);
        blocks &= (lm_lanes)~pruned->alike[lane];
    }
    return status;
}

static limn_status draw_layer(const tile_job *d, const lm_bin_entry *entry, lm_lanes blocks) {
    lm_layer_worker *w = d->worker;
    lm_rect r = lm_overlap(entry->rect, d->bin->tile);
    lm_bound_layer bound = lm_bind_entry(w, d->bin, entry);
    if (!bound.tape.instrs) return LIMN_ERROR_MEMORY;
    bool is_long = bound.needs_reaches || entry->held || bound.tape.length >= LONG_TAPE;
    if (!w->job->prunes ||
        (!is_long && entry->rect.width * (int64_t)entry->rect.height <= SMALL_AREA))
        return shade(d, &bound, r, blocks);
    lm_ink_verdict found;
    if (!lm_limit_layer(w, &bound, d->bin->tile, &w->within_reach) ||
        !lm_classify_ink(w, bound, &d->boxes, blocks, &found))
        return LIMN_ERROR_MEMORY;
    lm_ink ink = {{found.ink[0], found.ink[1], found.ink[2], found.ink[3]},
                  .opacity = 1,
                  .blend = bound.blend};
    if (found.flat) lm_surface_blend_flat(d->surface, found.flat, &ink);
    blocks &= (lm_lanes) ~(found.clear | found.flat);
    if (!blocks) return LIMN_OK;
    return is_long ? shade_pruned(d, &bound, r, blocks) : shade(d, &bound, r, blocks);
}

static bool start_surface(tile_job *d, int depth) {
    lm_surface **surface = &d->worker->surfaces[depth];
    if (!*surface && (*surface = lm_allocate_aligned(sizeof **surface)))
        memset(*surface, 0, sizeof **surface);
    if (!(d->surface = *surface)) return false;
    lm_surface_start(*surface, d->canvas, d->bin->tile, depth == 0 && d->canvas->request->is_over);
    return true;
}

// A tile's layers lie far apart in memory.
static inline __attribute__((always_inline)) void fetch_ahead(const tile_job *d, size_t i) {
    const lm_layer_job *job = d->worker->job;
    if (i + 2 * AHEAD >= d->bin->entries.count) return;
    __builtin_prefetch(&job->layers[d->bin->entries.items[i + 2 * AHEAD].layer]);
    const lm_word *numbers = job->cache->stack->numbers.items +
                             job->layers[d->bin->entries.items[i + AHEAD].layer].first;
    __builtin_prefetch(numbers);
    __builtin_prefetch((const void *)((uintptr_t)numbers + 32));
}

static limn_status draw_entries(tile_job *d, size_t first, const lm_lanes *shown) {
    const lm_layer_job *job = d->worker->job;
    limn_status status = LIMN_OK;
    int depth = 0;
    for (size_t i = first; i < d->bin->entries.count && !status; i++) {
        const lm_bin_entry *entry = &d->bin->entries.items[i];
        fetch_ahead(d, i);
        if (entry->kind == LM_LAYER_PUSH) {
            if (!start_surface(d, ++depth)) status = LIMN_ERROR_MEMORY;
        } else if (entry->kind == LM_LAYER_POP) {
            const lm_layer *layer = &job->layers[entry->layer];
            const lm_surface *group = d->surface;
            d->surface = d->worker->surfaces[--depth];
            lm_surface_blend_group(d->surface, group, shown[i],
                                   job->cache->stack->numbers.items[layer->first].f, layer->blend);
        } else if (shown[i]) {
            status = draw_layer(d, entry, shown[i]);
        }
    }
    return status;
}

// A rectangle around the layers of a bin that has some.
static lm_rect touched_part(const lm_bin *bin) {
    enum { FEW = 16 };
    if (bin->entries.count > FEW) return bin->tile;
    lm_rect all = bin->entries.items->rect;
    for (size_t i = 1; i < bin->entries.count; i++) {
        lm_rect r = bin->entries.items[i].rect;
        int x = lm_smaller(all.x, r.x), y = lm_smaller(all.y, r.y);
        all = (lm_rect){x, y, -lm_smaller(-all.x - all.width, -r.x - r.width) - x,
                        -lm_smaller(-all.y - all.height, -r.y - r.height) - y};
    }
    return lm_overlap(all, bin->tile);
}

limn_status lm_draw_bin(lm_layer_worker *w, const lm_bin *bin) {
    tile_job d = {.worker = w, .canvas = w->job->canvas, .bin = bin};
    const lm_draw_request *request = d.canvas->request;
    if (request->is_over && bin->entries.count == 0) return LIMN_OK;
    if (d.canvas->planes == 1 && request->format != LIMN_FORMAT_A8)
        lm_prefetch_pixels(d.canvas, request->is_over ? touched_part(bin) : bin->tile);
    if (!lm_evaluator_prepare(&w->evaluator, d.canvas) ||
        !LM_RESERVE(w->shown, bin->entries.count) || !start_surface(&d, 0))
        return LIMN_ERROR_MEMORY;
    for (unsigned lane = 0; lane < LM_LANES; lane++)
        lm_set_box(&d.boxes, (int)lane, request,
                   lm_block_at(bin->tile, d.surface->blocks >> lane & 1 ? lane : 0));
    size_t first = find_shown(&d, w->shown.items);
    limn_status status =
        first == SIZE_MAX ? LIMN_ERROR_MEMORY : draw_entries(&d, first, w->shown.items);
    if (!status) w->evaluator.filled_samples += lm_surface_finish(d.surface);
    return status;
}
