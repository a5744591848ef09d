// Subdividing down to the patches that the edge may cross, and joining their strands into rings.
// Intervals rule out the rest of the plane, so the work follows the edge's length.
#include "outline/lattice.h"

#include "base/platform/denormals.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LEVELS = 12 }; // which spans more steps than floats can tell apart

#define COUNTING_SHARE 0.1 // of the time

// A square of 4^level patches on a side, by its first sample.
typedef struct square {
    int64_t column, row;
    int level;
} square;

typedef struct task {
    square where;
    lm_instr *instrs; // its own
    uint32_t length;
} task;

typedef struct search {
    lm_edge_map *map;
    lm_lattice lattice;
    lm_phase phase; // of the tasks
    LM_ARRAY(task) tasks;
    bool only_counts; // it counts the patches, and follows no edge
    atomic_size_t next_task, patches, crossings, strands;
    _Atomic limn_status status;
} search;

// One worker's way down.
typedef struct descent {
    search *search;
    lm_follower *follower;
    int task_level; // squares of this level become tasks; -1 for none
    lm_pruned levels[MAX_LEVELS + 1];
} descent;

static limn_status add_task(search *s, square where, lm_tape tape) {
    lm_instr *copy = malloc(tape.length * sizeof *copy);
    if (copy &&
        LM_PUSH(s->tasks,
                (task){where, memcpy(copy, tape.instrs, tape.length * sizeof *copy), tape.length}))
        return LIMN_OK;
    free(copy);
    return LIMN_ERROR_MEMORY;
}

static limn_status follow(const descent *d, square where, lm_tape tape) {
    search *s = d->search;
    if (++s->patches > LM_MAX_PATCHES) return LIMN_ERROR_LIMIT;
    if (s->only_counts) return LIMN_OK;
    lm_follower *f = d->follower;
    size_t roots = f->root_count, strands = f->strands.count;
    limn_status status = lm_follow_patch(f, &s->lattice, tape, where.column, where.row);
    s->crossings += f->root_count - roots;
    s->strands += f->strands.count - strands;
    bool is_too_much = s->crossings > LM_MAX_LATTICE_CROSSINGS || s->strands > LM_MAX_PIECES;
    return !status && is_too_much ? LIMN_ERROR_LIMIT : status;
}

static limn_status descend(descent *d, square where, lm_tape tape) {
    if (!lm_work_goes_on(d->follower->sampler.work)) return LIMN_ERROR_CANCELLED;
    if (where.level == d->task_level) return add_task(d->search, where, tape);
    if (where.level == 0) return follow(d, where, tape);

    const lm_lattice *lattice = &d->search->lattice;
    int64_t side = (int64_t)LM_PATCH_CELLS << 2 * (where.level - 1),
            reach = side + LM_PATCH_SAMPLES - LM_PATCH_CELLS - 1;
    square parts[LM_LANES];
    lm_boxes boxes;
    for (int lane = 0; lane < LM_LANES; lane++) {
        square part = parts[lane] =
            (square){where.column + lane % 4 * side, where.row + lane / 4 * side, where.level - 1};
        boxes.x_low[lane] = lm_lattice_x(lattice, part.column),
        boxes.x_high[lane] = lm_lattice_x(lattice, part.column + reach);
        boxes.y_low[lane] = lm_lattice_y(lattice, part.row),
        boxes.y_high[lane] = lm_lattice_y(lattice, part.row + reach);
    }
    lm_pruner *pruner = &d->follower->sampler.pruner;
    if (!lm_evaluate_intervals(pruner, tape, &boxes, UINT16_MAX)) return LIMN_ERROR_MEMORY;
    const lm_interval *sign = &pruner->findings.intervals[tape.length - 1];
    lm_lanes undecided = 0;
    for (int lane = 0; lane < LM_LANES; lane++)
        if (sign->low[lane].f < 0 && sign->high[lane].f > 0) undecided |= (lm_lanes)(1u << lane);
    lm_pruned *pruned = &d->levels[where.level];
    if (!lm_prune(pruner, tape, undecided, LM_FOR_MORE, pruned)) return LIMN_ERROR_MEMORY;
    EACH_LANE (lane, undecided) {
        limn_status status =
            d->search->status ? d->search->status : descend(d, parts[lane], pruned->tapes[lane]);
        if (status) return status;
    }
    return LIMN_OK;
}

static void search_from(descent *d, square where, lm_tape tape) {
    lm_float_mode mode = lm_flush_denormals();
    limn_status status = descend(d, where, tape), expected = LIMN_OK;
    lm_float_mode_restore(mode);
    if (status && atomic_compare_exchange_strong(&d->search->status, &expected, status))
        d->search->map->endless_line = d->follower->sampler.endless_line;
}

static void end_descent(descent *d) {
    for (int level = 0; level <= MAX_LEVELS; level++) lm_pruned_free(&d->levels[level]);
}

static void work(void *context, int worker) {
    search *s = context;
    descent d = {.search = s, .follower = &s->map->followers[worker], .task_level = -1};
    for (size_t i; !s->status && (i = s->next_task++) < s->tasks.count;) {
        (void)lm_phase_reach(s->phase, i, s->tasks.count); // descend notices a cancel
        search_from(&d, s->tasks.items[i].where,
                    (lm_tape){s->tasks.items[i].instrs, s->tasks.items[i].length});
    }
    end_descent(&d);
}

static int by_entry(const void *first, const void *second) {
    const lm_strand *a = first, *b = second;
    return (a->entry > b->entry) - (a->entry < b->entry);
}

// Every exit is another strand's entry, since neighbouring patches see the same samples.
static bool join_strands(lm_edge_map *map) {
    size_t count = 0;
    for (int worker = 0; worker < map->worker_count; worker++)
        count += map->followers[worker].strands.count;
    lm_strand *sorted = calloc(count + 1, sizeof *sorted), *next = sorted;
    bool is_joined = sorted && LM_RESERVE(map->strands, count);
    for (int worker = 0; worker < map->worker_count && is_joined; worker++) {
        for (size_t i = 0; i < map->followers[worker].strands.count; i++, next++) {
            *next = map->followers[worker].strands.items[i];
            next->owner = worker;
        }
    }
    if (is_joined) qsort(sorted, count, sizeof *sorted, by_entry);
    for (size_t i = 0; i < count && is_joined; i++) {
        if (sorted[i].owner < 0) continue;
        for (next = &sorted[i]; next && next->owner >= 0;
             next = bsearch(&(lm_strand){.entry = next->exit}, sorted, count, sizeof *sorted,
                            by_entry)) {
            map->strands.items[map->strands.count++] = *next;
            next->owner = -1;
        }
        is_joined = LM_PUSH(map->ring_ends, map->strands.count);
    }
    free(sorted);
    return is_joined;
}

limn_status lm_map_edge(lm_edge_map *map, lm_phase phase, lm_tape tape, const lm_table_data *tables,
                        limn_bounds clip, double step) {
    int workers = lm_pool_workers(phase.work->pool);
    if (!(map->followers = calloc((size_t)workers, sizeof *map->followers)))
        return LIMN_ERROR_MEMORY;
    map->worker_count = workers;
    for (int i = 0; i < workers; i++)
        map->followers[i].sampler =
            (lm_field_sampler){.pruner = {.kernels = lm_kernels_at(0), .tables = tables},
                               .max_steps = map->max_steps,
                               .work = phase.work};

    // The lattice starts outside, by a share of a step that keeps it off the round numbers where
    // shapes abut.
    search s = {.map = map,
                .lattice = {clip.x0 - (4 + M_1_PI) * step, clip.y0 - (4 + M_SQRT1_2) * step, step}};
    double steps = fmax((double)clip.x1 - clip.x0, (double)clip.y1 - clip.y0) / step + 8;
    square whole = {0, 0, 1};
    while (whole.level < MAX_LEVELS && ldexp(LM_PATCH_CELLS, 2 * whole.level) < steps)
        whole.level++;
    descent d = {.search = &s,
                 .follower = map->followers,
                 .task_level = whole.level > 3 ? whole.level - 3 : 0};
    search_from(&d, whole, tape);
    end_descent(&d);
    // Sampling too many patches would take minutes, and counting them takes a moment.
    if ((s.only_counts = pow(steps / LM_PATCH_CELLS, 2) > LM_MAX_PATCHES)) {
        s.phase = lm_part_of_phase(phase, 0, COUNTING_SHARE);
        phase.from = s.phase.to;
        lm_work_run(phase.work, work, &s);
        s.only_counts = false;
        s.next_task = s.patches = 0;
    }
    s.phase = phase;
    lm_work_run(phase.work, work, &s);

    for (int i = 0; i < workers; i++) lm_keep_lowest_nan(&map->nan, map->followers[i].nan);
    for (size_t i = 0; i < s.tasks.count; i++) free(s.tasks.items[i].instrs);
    free(s.tasks.items);
    return s.status ? s.status : join_strands(map) ? LIMN_OK : LIMN_ERROR_MEMORY;
}

void lm_edge_map_free(lm_edge_map *map) {
    for (int i = 0; i < map->worker_count; i++) {
        lm_field_sampler_free(&map->followers[i].sampler);
        free(map->followers[i].crossings.items);
        free(map->followers[i].strands.items);
    }
    free(map->followers);
    free(map->strands.items);
    free(map->ring_ends.items);
}

bool lm_edge_map_ring(const lm_edge_map *map, size_t index, lm_ring *ring) {
    ring->count = 0;
    for (size_t i = index ? map->ring_ends.items[index - 1] : 0; i < map->ring_ends.items[index];
         i++) {
        lm_strand strand = map->strands.items[i];
        if (strand.count == 0) continue;
        if (!LM_RESERVE(*ring, ring->count + strand.count)) return false;
        memcpy(ring->items + ring->count,
               map->followers[strand.owner].crossings.items + strand.first,
               strand.count * sizeof(lm_crossing));
        ring->count += strand.count;
    }
    return true;
}
