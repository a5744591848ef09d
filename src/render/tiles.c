// The tile hierarchy. A tile splits into at most 16, each with a tape pruned from its parent's,
// until its pixels are flat, follow one axis, or fit one block.
//
// Large tiles go on a shared list, from which each worker takes the one nearest to its *home*, a
// fixed place in the picture. So it draws much the same pixels in every request and frame, and
// finds them in its own cache. The worker that makes a small tile draws it, unless another is
// waiting.
#include "render/tiles.h"

#include "base/platform/denormals.h"
#include "base/platform/memory.h"
#include "base/wakeup.h"
#include "render/payoff.h"
#include "render/split.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DEPTH = 4, // of splits by one worker: to shared tiles, or from one down to blocks
    PIXELS_PER_WORKER = 64 * 64,
};

typedef struct task {
    lm_rect tile;
    lm_instr *instrs; // its own copy
    uint32_t length;
} task;

typedef struct worker {
    alignas(64) lm_pruner pruner;
    lm_pruned levels[MAX_DEPTH];
    lm_payoffs payoffs;
    lm_evaluator evaluator;
    uint64_t interval_operations;
    uint64_t painted; // pixels, since it last told the others
} worker;

struct lm_tiler {
    worker *workers;
    int worker_count;
    bool prunes;

    const lm_canvas *canvas;
    lm_tape root;
    lm_pruned whole; // the tape for the whole canvas
    int active;      // workers
    _Atomic limn_status status;
    alignas(64) atomic_int waiting; // the workers poll this and `status`

    alignas(64) lm_mutex lock; // guards the rest
    lm_wakeup changed;
    LM_ARRAY(task) tasks;
    int busy;
    uint64_t painted;
    uint32_t endless_line;
};

lm_tiler *lm_tiler_create(int threads, bool prunes) {
    lm_tiler *tiler = lm_allocate_aligned(sizeof *tiler);
    if (!tiler) return NULL;
    size_t bytes = (size_t)threads * sizeof(worker);
    *tiler = (lm_tiler){.workers = lm_allocate_aligned(bytes),
                        .prunes = prunes,
                        .lock = LM_MUTEX_INITIALIZER,
                        .changed = LM_WAKEUP_INITIALIZER};
    if (!tiler->workers) {
        lm_tiler_destroy(tiler);
        return NULL;
    }
    memset(tiler->workers, 0, bytes);
    tiler->worker_count = threads;
    return tiler;
}

void lm_tiler_destroy(lm_tiler *tiler) {
    if (!tiler) return;
    for (int i = 0; i < tiler->worker_count; i++) {
        worker *w = &tiler->workers[i];
        lm_pruner_free(&w->pruner);
        for (int depth = 0; depth < MAX_DEPTH; depth++) lm_pruned_free(&w->levels[depth]);
        lm_evaluator_free(&w->evaluator);
    }
    lm_pruned_free(&tiler->whole);
    lm_free_aligned(tiler->workers);
    free(tiler->tasks.items);
    lm_free_aligned(tiler);
}

static void stop(lm_tiler *tiler, limn_status status, uint32_t endless_line) {
    limn_status expected = LIMN_OK;
    if (atomic_compare_exchange_strong(&tiler->status, &expected, status))
        tiler->endless_line = endless_line;
}

static bool is_stopped(lm_tiler *tiler) {
    return atomic_load_explicit(&tiler->status, memory_order_relaxed);
}

static void share(lm_tiler *tiler, lm_rect tile, lm_tape tape) {
    size_t bytes = tape.length * sizeof(lm_instr);
    lm_instr *copy = malloc(bytes);
    if (copy) memcpy(copy, tape.instrs, bytes);
    lm_lock(&tiler->lock);
    bool is_shared = copy && LM_PUSH(tiler->tasks, (task){tile, copy, tape.length});
    lm_wakeup_signal(&tiler->changed);
    lm_mutex_unlock(&tiler->lock);
    if (is_shared) return;
    free(copy);
    stop(tiler, LIMN_ERROR_MEMORY, 0);
}

static void paint(lm_tiler *tiler, worker *w, lm_tape tape, const lm_rect *tiles, int count) {
    limn_status status = lm_paint(tiler->canvas, &w->evaluator, tape, tiles, count);
    if (status) stop(tiler, status, w->evaluator.endless_line);
    for (int i = 0; i < count; i++)
        w->painted += (uint64_t)tiles[i].width * (uint64_t)tiles[i].height;
}

static bool prune(lm_tiler *tiler, worker *w, lm_tape tape, const lm_subtiles *s,
                  lm_pruned *pruned) {
    lm_lanes lanes = (lm_lanes)((1u << s->count) - 1);
    if (!tiler->prunes) {
        EACH_LANE (lane, lanes) pruned->tapes[lane] = tape, pruned->alike[lane] = lanes;
        return true;
    }
    w->interval_operations += (uint64_t)tape.length * (uint64_t)s->count;
    // A shared tile's tape must be copied anyway, and writing it also marks its ordinary operands.
    lm_use use = s->side >= LM_SHARED_SIDE ? LM_AT_ANY_COST
                 : s->side > LM_LANES      ? LM_FOR_MORE
                                           : LM_FOR_ONE_BLOCK;
    if (!lm_evaluate_intervals(&w->pruner, tape, &s->boxes, lanes) ||
        !lm_prune(&w->pruner, tape, lanes, use, pruned))
        return false;
    if (use == LM_FOR_ONE_BLOCK) lm_note_split(&w->payoffs, tape, pruned);
    return true;
}

// A picture of the cost shows all that pruning can do, so that it is the same every time.
static bool is_worth_splitting(const lm_tiler *tiler, worker *w, lm_rect tile, lm_tape tape) {
    if (lm_output_axes(tape) != LM_ON_POINT) return false;
    if (tile.width > LM_SMALL_SIDE || tile.height > LM_SMALL_SIDE) return true;
    return tiler->prunes && (tiler->canvas->shows_cost || lm_split_is_due(&w->payoffs, tape));
}

// Paints the tiles that need no more splitting, and returns the others. Tiles with the same tape
// share a plan, and neighbours in a row are joined.
static lm_lanes paint_finished(lm_tiler *tiler, worker *w, const lm_subtiles *s,
                               const lm_pruned *pruned) {
    lm_lanes unfinished = 0;
    for (unsigned left = (1u << s->count) - 1; left && !is_stopped(tiler);) {
        int first = __builtin_ctz(left), count = 0;
        left &= ~(unsigned)pruned->alike[first];
        if (s->side >= LM_SHARED_SIDE ||
            (s->side > LM_LANES && lm_output_axes(pruned->tapes[first]) == LM_ON_POINT)) {
            unfinished |= pruned->alike[first];
            continue;
        }
        lm_rect tiles[LM_LANES], *last = NULL;
        EACH_LANE (lane, pruned->alike[first]) {
            lm_rect tile = s->tiles[lane];
            if (last && last->y == tile.y && last->x + last->width == tile.x)
                last->width += tile.width;
            else
                *(last = &tiles[count++]) = tile;
        }
        paint(tiler, w, pruned->tapes[first], tiles, count);
    }
    return unfinished;
}

static void draw_tile(lm_tiler *tiler, worker *w, lm_rect tile, lm_tape tape, int depth) {
    if (!is_worth_splitting(tiler, w, tile, tape)) {
        paint(tiler, w, tape, &tile, 1);
        return;
    }
    lm_subtiles s;
    lm_split_tile(LM_LANES, tiler->canvas->request, tile, &s);
    if (s.side == LM_LANES && tiler->canvas->planes == 1) lm_prefetch_pixels(tiler->canvas, tile);
    lm_pruned *pruned = &w->levels[depth];
    if (!prune(tiler, w, tape, &s, pruned)) {
        stop(tiler, LIMN_ERROR_MEMORY, 0);
        return;
    }
    EACH_LANE (lane, paint_finished(tiler, w, &s, pruned)) {
        if (is_stopped(tiler)) return;
        if (s.side >= LM_SHARED_SIDE ||
            atomic_load_explicit(&tiler->waiting, memory_order_relaxed) > 0)
            share(tiler, s.tiles[lane], pruned->tapes[lane]);
        else
            draw_tile(tiler, w, s.tiles[lane], pruned->tapes[lane], depth + 1);
    }
}

// Homes are spread evenly along the rows of shared tiles, taken one after another.
static task take_nearest(lm_tiler *tiler, const worker *w) {
    lm_rect whole = tiler->canvas->quads;
    double home = ((double)(w - tiler->workers) + 0.5) / tiler->active * whole.height,
           least = INFINITY;
    task *nearest = tiler->tasks.items;
    for (task *t = nearest; t < tiler->tasks.items + tiler->tasks.count; t++) {
        double across = (t->tile.x - whole.x + 0.5 * t->tile.width) / whole.width;
        double distance = fabs(t->tile.y - whole.y + across * t->tile.height - home);
        if (distance < least) least = distance, nearest = t;
    }
    task taken = *nearest;
    *nearest = tiler->tasks.items[--tiler->tasks.count];
    return taken;
}

// Ends the worker's task, if it has one, and waits for the next. False when none can come.
static bool next_task(lm_tiler *tiler, worker *w, bool had_task, task *next, uint64_t *painted) {
    lm_lock(&tiler->lock);
    tiler->busy -= had_task;
    *painted = tiler->painted += w->painted;
    w->painted = 0;
    while (tiler->tasks.count == 0 && tiler->busy > 0) {
        tiler->waiting++;
        lm_wakeup_wait(&tiler->changed, &tiler->lock);
        tiler->waiting--;
    }
    bool has_task = tiler->tasks.count > 0;
    if (has_task) *next = take_nearest(tiler, w);
    tiler->busy += has_task;
    if (!has_task) lm_wakeup_broadcast(&tiler->changed);
    lm_mutex_unlock(&tiler->lock);
    return has_task;
}

static void report(lm_tiler *tiler, uint64_t painted, lm_float_mode callers_mode) {
    const lm_canvas *canvas = tiler->canvas;
    if (!canvas->request->progress || is_stopped(tiler)) return;
    lm_float_mode_restore(callers_mode);
    double done = (double)painted / canvas->quads.width / canvas->quads.height;
    if (!canvas->request->progress(canvas->request->user, done))
        stop(tiler, LIMN_ERROR_CANCELLED, 0);
    lm_flush_denormals();
}

static void draw_root(lm_tiler *tiler, worker *w) {
    const lm_canvas *canvas = tiler->canvas;
    lm_boxes boxes;
    lm_set_boxes(&boxes, canvas->request, canvas->quads);
    if (!tiler->prunes ||
        lm_limit_reaches(&w->pruner, canvas->tables, &boxes, &tiler->root, &tiler->whole))
        draw_tile(tiler, w, canvas->quads, tiler->root, 0);
    else
        stop(tiler, LIMN_ERROR_MEMORY, 0);
}

static void work(void *context, int index) {
    lm_tiler *tiler = context;
    worker *w = &tiler->workers[index];
    w->pruner.kernels = tiler->canvas->kernels;
    w->pruner.tables = tiler->canvas->tables;
    lm_float_mode mode = lm_flush_denormals();
    if (index == 0) draw_root(tiler, w);
    task t;
    uint64_t painted;
    for (bool had_task = index == 0; next_task(tiler, w, had_task, &t, &painted); had_task = true) {
        if (index == 0) report(tiler, painted, mode);
        if (!is_stopped(tiler)) draw_tile(tiler, w, t.tile, (lm_tape){t.instrs, t.length}, 0);
        free(t.instrs);
    }
    lm_float_mode_restore(mode);
}

limn_status lm_draw_tiles(lm_tiler *tiler, lm_pool *pool, const lm_canvas *canvas, lm_tape tape,
                          limn_stats *stats, uint32_t *endless_line) {
    tiler->canvas = canvas;
    tiler->root = tape;
    tiler->status = LIMN_OK;
    tiler->busy = 1; // worker 0, with the root
    tiler->painted = 0;
    int64_t useful =
        1 + ((int64_t)canvas->quads.width * canvas->quads.height - 1) / PIXELS_PER_WORKER;
    tiler->active = useful < tiler->worker_count ? (int)useful : tiler->worker_count;
    lm_pool_run(pool, tiler->active, work, tiler);

    for (int i = 0; i < tiler->worker_count; i++) {
        worker *w = &tiler->workers[i];
        stats->interval_operations += w->interval_operations;
        w->interval_operations = 0;
        lm_evaluator_collect_stats(&w->evaluator, stats);
    }
    *endless_line = tiler->endless_line;
    return tiler->status;
}
