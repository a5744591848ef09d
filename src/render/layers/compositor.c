// Drawing a stack of paint layers. The calling thread lists the layers in view as the first bin,
// and compiles what they need. The workers split that bin, a level at a time, until there are
// enough bins to share. One worker then draws each bin.
#include "render/layers/compositor.h"

#include "base/platform/denormals.h"
#include "base/platform/memory.h"
#include "render/layers/placement.h"
#include "render/layers/tile.h"

#include <stdlib.h>
#include <string.h>

enum {
    HELD_LENGTH = 256,  // of the shortest tape that is held
    MAX_HELD = 1 << 22, // instructions, in all
    MAX_LEVELS = 10,    // each has sides at most a quarter as long as the one before
    BINS_FOR_A_WORKER = 8,
    ENTRIES_TO_SHARE = 2048, // one thread splits fewer before another could wake
};

typedef struct worker {
    alignas(64) lm_layer_worker own;
    lm_bin parts[LM_LANES];
} worker;

// `first_parts` gives each bin's place in the next level.
typedef struct level {
    LM_ARRAY(lm_bin) bins; // all up to its capacity are valid
    LM_ARRAY(size_t) first_parts;
} level;

// The memory behind a held tape.
typedef struct held_memory {
    lm_binding binding;
    lm_pruned within_reach;
} held_memory;

struct lm_compositor {
    worker *workers;
    int worker_count;
    lm_layer_job job;
    lm_code_cache cache;
    LM_ARRAY(held_memory) held;
    size_t held_length;
    level levels[MAX_LEVELS], *level;

    _Atomic limn_status status;
    uint32_t endless_line;
    alignas(64) atomic_size_t next; // of the level's bins
};

lm_compositor *lm_compositor_create(int threads, bool prunes) {
    lm_compositor *c = lm_allocate_aligned(sizeof *c);
    size_t bytes = (size_t)threads * sizeof(worker);
    worker *workers = c ? lm_allocate_aligned(bytes) : NULL;
    if (!workers) {
        lm_free_aligned(c);
        return NULL;
    }
    *c = (lm_compositor){memset(workers, 0, bytes),
                         threads,
                         {.cache = &c->cache, .prunes = prunes},
                         .cache.part = LM_LAYER_INK};
    for (int i = 0; i < threads; i++) workers[i].own.job = &c->job;
    return c;
}

void lm_compositor_destroy(lm_compositor *c) {
    if (!c) return;
    for (worker *w = c->workers; w < c->workers + c->worker_count; w++) {
        lm_layer_worker_free(&w->own);
        for (size_t i = 0; i < LM_LANES; i++) lm_bin_free(&w->parts[i]);
    }
    for (level *l = c->levels; l < c->levels + MAX_LEVELS; l++) {
        for (size_t i = 0; i < l->bins.capacity; i++) lm_bin_free(&l->bins.items[i]);
        free(l->bins.items);
        free(l->first_parts.items);
    }
    lm_code_cache_free(&c->cache);
    free(c->held.items);
    lm_free_aligned(c->workers);
    lm_free_aligned(c);
}

static bool resize_level(level *l, size_t count) {
    size_t valid = l->bins.capacity;
    if (!LM_RESERVE(l->bins, count)) return false;
    memset(l->bins.items + valid, 0, (l->bins.capacity - valid) * sizeof(lm_bin));
    l->bins.count = count;
    return LM_RESERVE(l->first_parts, count);
}

// ---- The first bin ----

// The quads that hold the pixels whose samples lie from `low` to `high`. NaN is no bound.
static void place_span(double low, double high, float offset, int *first, int *count) {
    double start = low - 0.5 - offset - *first, end = high - 0.5 - offset - *first;
    int from = start > 0 ? start < *count ? (int)start + ((int)start < start) : *count : 0;
    int to = end < *count - 1 ? end >= 0 ? (int)end + 1 : 0 : *count;
    *first += from & ~1;
    *count = from < to ? ((to + 1) & ~1) - (from & ~1) : 0;
}

// Makes the root's last entry a held tape. It takes over `binding`, which is empty if the caller
// keeps the tape's memory.
static bool hold(lm_compositor *c, lm_bin *root, lm_bound_layer bound, lm_binding binding) {
    lm_bin_entry *entry = &root->entries.items[root->entries.count - 1];
    if (!LM_PUSH(c->held, (held_memory){.binding = binding})) {
        lm_binding_free(&binding);
        return false;
    }
    bound.memo = NULL;
    c->held_length += bound.tape.length;
    entry->held = (uint32_t)c->held.count;
    return lm_limit_layer(&c->workers->own, &bound, root->tile,
                          &c->held.items[c->held.count - 1].within_reach) &&
           LM_PUSH(root->held, (lm_held_tape){bound, NULL});
}

static bool add_whole(lm_compositor *c, lm_bin *root, const lm_binding *whole) {
    lm_bound_layer bound = {lm_binding_tape(whole), whole->tables.items, NULL, true,
                            c->job.canvas->request->is_over ? LIMN_BLEND_NORMAL : LM_BLEND_COPY};
    return LM_PUSH(root->entries, (lm_bin_entry){.rect = root->tile, .kind = LM_LAYER_PAINT}) &&
           hold(c, root, bound, (lm_binding){0});
}

static bool add_layer(lm_compositor *c, lm_bin *root, uint32_t index, lm_rect r,
                      uint64_t *operations, limn_error *error) {
    const lm_layer *layer = &c->job.layers[index];
    lm_layer_worker *w = &c->workers->own;
    if (!LM_PUSH(root->entries,
                 (lm_bin_entry){r, index & 0xffffff, layer->kind & 3u, layer->may_be_opaque, 0}))
        return lm_fail_memory(error);
    if (layer->kind != LM_LAYER_PAINT) return true;
    if (!lm_prepare_layer(&w->binder, &c->cache, layer, error)) return false;
    size_t length = c->cache.codes.items[layer->structure]->code->tape.count;
    *operations += length;
    if (length < HELD_LENGTH || c->held_length > MAX_HELD ||
        (r.width <= 2 * LM_SMALL_SIDE && r.height <= 2 * LM_SMALL_SIDE))
        return true;
    lm_bound_layer bound = lm_worker_bind(w, index);
    return (bound.tape.instrs && hold(c, root, bound, lm_take_binding(&w->binder, layer))) ||
           lm_fail_memory(error);
}

static bool add_stack(lm_compositor *c, lm_bin *root, limn_stats *stats, limn_error *error) {
    const lm_draw_request *request = c->job.canvas->request;
    const lm_stack *stack = request->program->stack;
    if (!lm_code_cache_start(&c->cache, request)) return lm_fail_memory(error);
    c->job.layers = stack->layers.items;
    lm_view_map map = lm_view_map_of(request);
    lm_rect all = root->tile;
    lm_box view = lm_box_widen((lm_box){all.x, all.y, all.x + all.width, all.y + all.height}, 1);
    stats->operations = 0;
    for (uint32_t i = 0; i < stack->layers.count; i++) {
        lm_rect r = root->tile;
        lm_box box = lm_place_layer(&map, stack->layers.items[i].box);
        if (c->job.prunes) {
            if (!lm_boxes_meet(&box, &view)) continue;
            place_span(box.x0, box.x1, request->offset_x, &r.x, &r.width);
            place_span(box.y0, box.y1, request->offset_y, &r.y, &r.height);
        }
        if (!lm_is_empty(r) && !add_layer(c, root, i, r, &stats->operations, error)) return false;
    }
    return true;
}

// ---- The workers ----

static void stop(lm_compositor *c, limn_status status, uint32_t endless_line) {
    limn_status expected = LIMN_OK;
    if (status && atomic_compare_exchange_strong(&c->status, &expected, status))
        c->endless_line = endless_line;
}

// False when there is no more work.
static bool take_bin(lm_compositor *c, size_t *index) {
    *index = atomic_fetch_add_explicit(&c->next, 1, memory_order_relaxed);
    return *index < c->level->bins.count && !atomic_load_explicit(&c->status, memory_order_relaxed);
}

static bool is_small(const lm_bin *bin) {
    return bin->tile.width <= LM_SMALL_SIDE && bin->tile.height <= LM_SMALL_SIDE;
}

// A small bin has itself as its one part.
static void plan_split(const lm_compositor *c, const lm_bin *bin, lm_subtiles *split) {
    lm_split_tile(LM_SMALL_SIDE, c->job.canvas->request, bin->tile, split);
}

static void split_bins(void *context, int index) {
    lm_compositor *c = context;
    lm_float_mode mode = lm_flush_denormals();
    for (size_t i; take_bin(c, &i);) {
        lm_subtiles split;
        plan_split(c, &c->level->bins.items[i], &split);
        if (!lm_split_bin(&c->workers[index].own, &c->level->bins.items[i], &split,
                          c->level[1].bins.items + c->level->first_parts.items[i]))
            stop(c, LIMN_ERROR_MEMORY, 0);
    }
    lm_float_mode_restore(mode);
}

static limn_status draw_bin(const lm_compositor *c, worker *w, const lm_bin *bin) {
    if (is_small(bin)) return lm_draw_bin(&w->own, bin);
    lm_subtiles split;
    plan_split(c, bin, &split);
    limn_status status = lm_split_bin(&w->own, bin, &split, w->parts) ? LIMN_OK : LIMN_ERROR_MEMORY;
    for (int i = 0; i < split.count && !status; i++) status = lm_draw_bin(&w->own, &w->parts[i]);
    return status;
}

static void draw_bins(void *context, int index) {
    lm_compositor *c = context;
    const lm_draw_request *request = c->job.canvas->request;
    worker *w = &c->workers[index];
    for (size_t i; take_bin(c, &i);) {
        if (index == 0 && request->progress &&
            !request->progress(request->user, (double)i / (double)c->level->bins.count)) {
            stop(c, LIMN_ERROR_CANCELLED, 0);
            return;
        }
        lm_float_mode mode = lm_flush_denormals();
        limn_status status = draw_bin(c, w, &c->level->bins.items[i]);
        stop(c, status, w->own.evaluator.endless_line);
        lm_float_mode_restore(mode);
    }
}

static void run_level(lm_compositor *c, lm_pool *pool, lm_job *job, bool is_shared) {
    size_t count = c->level->bins.count;
    c->next = 0;
    lm_pool_run(pool,
                !is_shared                        ? 1
                : count < (size_t)c->worker_count ? (int)count
                                                  : c->worker_count,
                job, c);
}

// A worker can split a bin once more by itself.
static bool is_last_level(const lm_compositor *c) {
    const level *l = c->level;
    bool all_small = true;
    for (const lm_bin *bin = l->bins.items; bin < l->bins.items + l->bins.count; bin++) {
        if (bin->tile.width > LM_SHARED_SIDE || bin->tile.height > LM_SHARED_SIDE) return false;
        all_small &= is_small(bin);
    }
    return all_small || l->bins.count >= BINS_FOR_A_WORKER * (size_t)c->worker_count;
}

static void split_level(lm_compositor *c, lm_pool *pool) {
    level *l = c->level;
    size_t parts = 0, entries = 0;
    for (size_t i = 0; i < l->bins.count; i++) {
        lm_subtiles split;
        plan_split(c, &l->bins.items[i], &split);
        l->first_parts.items[i] = parts;
        parts += (size_t)split.count;
        entries += l->bins.items[i].entries.count;
    }
    if (resize_level(l + 1, parts))
        run_level(c, pool, split_bins, entries + c->held_length >= ENTRIES_TO_SHARE);
    else
        stop(c, LIMN_ERROR_MEMORY, 0);
    c->level++;
}

static void finish(lm_compositor *c, limn_stats *stats) {
    for (worker *w = c->workers; w < c->workers + c->worker_count; w++) {
        stats->interval_operations += w->own.interval_operations;
        w->own.interval_operations = 0;
        lm_evaluator_collect_stats(&w->own.evaluator, stats);
    }
    for (size_t i = 0; i < c->held.count; i++) {
        lm_binding_free(&c->held.items[i].binding);
        lm_pruned_free(&c->held.items[i].within_reach);
    }
    c->held.count = c->held_length = 0;
}

bool lm_composite(lm_compositor *c, lm_pool *pool, const lm_canvas *canvas, const lm_binding *whole,
                  limn_stats *stats, limn_error *error) {
    c->job.canvas = canvas;
    c->status = LIMN_OK;
    if (!resize_level(c->level = c->levels, 1)) return lm_fail_memory(error);
    lm_bin *root = c->level->bins.items;
    lm_bin_clear(root);
    root->tile = canvas->quads;
    lm_float_mode mode = lm_flush_denormals();
    bool is_listed = whole ? add_whole(c, root, whole) || lm_fail_memory(error)
                           : add_stack(c, root, stats, error);
    lm_float_mode_restore(mode);
    while (is_listed && !c->status && !is_last_level(c)) split_level(c, pool);
    if (is_listed && !c->status) run_level(c, pool, draw_bins, true);
    finish(c, stats);
    return is_listed && lm_check_draw_status(canvas, c->status, c->endless_line, error);
}
