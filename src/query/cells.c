// Growing the tree of cells, and answering points in it. A cell splits once answering points has
// cost it about as much as splitting would. So splitting at most doubles the work.
#include "query/cells.h"

#include "base/platform/denormals.h"
#include "render/bounds.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum {
    // Costs for each instruction. Evaluating it at one more point costs 1.
    CALL_COST = 100,
    SPLIT_COST = 600,
    // Sorting a point into cells costs about as much as this many instructions.
    SHORT_TAPE = 48,
    MAX_FAILURES = 2,
    MAX_DEPTH = 24,
    MAX_BYTES = 256 << 20,
    CHUNK_POINTS = 1 << 16,
};

void lm_cells_clear(lm_cells *cells, lm_field_sampler *sampler) {
    for (size_t i = 0; i < cells->cells.count; i++) free(cells->cells.items[i].owned);
    cells->cells.count = cells->bytes = 0;
    sampler->planned = NULL;
}

void lm_cells_free(lm_cells *cells, lm_field_sampler *sampler) {
    lm_cells_clear(cells, sampler);
    free(cells->cells.items);
    free(cells->samples.items);
}

static bool split(lm_cells *cells, lm_field_sampler *sampler, uint32_t index, const lm_grid *grid) {
    lm_tape tape = cells->cells.items[index].tape;
    lm_pruned pruned = {0};
    if (!LM_RESERVE(cells->cells, cells->cells.count + LM_LANES) ||
        !lm_evaluate_grid_intervals(sampler, tape, grid) ||
        !lm_prune(&sampler->pruner, tape, UINT16_MAX, LM_FOR_MORE, &pruned))
        return false;
    lm_cell *cell = &cells->cells.items[index];
    cell->owned = pruned.instrs.items;
    cell->children = (uint32_t)cells->cells.count;
    cells->bytes += pruned.instrs.capacity * sizeof(lm_instr) + LM_LANES * sizeof(lm_cell);
    uint8_t failures = cell->owned ? 0 : (uint8_t)(cell->failures + 1);
    for (int lane = 0; lane < LM_LANES; lane++)
        cells->cells.items[cells->cells.count++] =
            (lm_cell){.tape = pruned.tapes[lane], .failures = failures};
    return true;
}

static bool should_split(const lm_cells *cells, lm_cell *cell, size_t count, int depth) {
    if (cell->tape.length <= SHORT_TAPE || cell->failures >= MAX_FAILURES || depth == MAX_DEPTH ||
        cells->bytes > MAX_BYTES)
        return false;
    cell->cost += CALL_COST + (uint32_t)count;
    return cell->cost > SPLIT_COST;
}

static int lane_of(const lm_grid *grid, const lm_sample *s) {
    return (s->x > grid->xs[1]) + (s->x > grid->xs[2]) + (s->x > grid->xs[3]) +
           4 * ((s->y > grid->ys[1]) + (s->y > grid->ys[2]) + (s->y > grid->ys[3]));
}

typedef struct descent {
    lm_cells *cells;
    lm_field_sampler *sampler;
    const lm_answer_arrays *answers;
} descent;

// `spare` has room for as many samples, and the two swap roles at each level.
static limn_status answer_in(const descent *d, uint32_t index, limn_bounds box, lm_sample *samples,
                             lm_sample *spare, size_t count, int depth) {
    lm_cell *cell = &d->cells->cells.items[index];
    if (!cell->children && !should_split(d->cells, cell, count, depth))
        return lm_sample_tape(d->sampler, cell->tape, samples, count, d->answers);
    lm_grid grid = lm_grid_over(box);
    if (!cell->children && !split(d->cells, d->sampler, index, &grid)) return LIMN_ERROR_MEMORY;

    size_t ends[LM_LANES + 1] = {0};
    for (size_t i = 0; i < count; i++) ends[lane_of(&grid, &samples[i]) + 1]++;
    for (int lane = 1; lane < LM_LANES; lane++) ends[lane] += ends[lane - 1];
    for (size_t i = 0; i < count; i++) spare[ends[lane_of(&grid, &samples[i])]++] = samples[i];

    uint32_t children = d->cells->cells.items[index].children;
    limn_status status = LIMN_OK;
    size_t first = 0;
    for (int lane = 0; lane < LM_LANES && !status; first = ends[lane++])
        if (ends[lane] > first)
            status = answer_in(d, children + (uint32_t)lane, lm_grid_box(&grid, lane),
                               spare + first, samples + first, ends[lane] - first, depth + 1);
    return status;
}

static float moved(float edge, double by) {
    return (float)fmax(fmin(edge + by, FLT_MAX), -FLT_MAX);
}

// A point outside the first cell starts the tree again. The margin makes that rare.
static bool cover(lm_cells *cells, lm_field_sampler *sampler, lm_tape tape, limn_bounds needed) {
    limn_bounds *box = &cells->box;
    double share = 1.0 / 64;
    if (cells->cells.count > 0) {
        if (lm_bounds_contain(*box, needed)) return true;
        needed = lm_bounds_join(needed, *box);
        share = 0.25;
        lm_cells_clear(cells, sampler);
    }
    double margin = share * fmax((double)needed.x1 - needed.x0, (double)needed.y1 - needed.y0);
    *box = (limn_bounds){moved(needed.x0, -margin), moved(needed.y0, -margin),
                         moved(needed.x1, margin), moved(needed.y1, margin)};
    return LM_PUSH(cells->cells, (lm_cell){.tape = tape});
}

static limn_status answer_chunk(const descent *d, lm_tape tape, const limn_vec2 *points,
                                size_t count) {
    lm_cells *cells = d->cells;
    if (!LM_RESERVE(cells->samples, 2 * count)) return LIMN_ERROR_MEMORY;
    lm_sample *samples = cells->samples.items;
    bool are_finite = true;
    for (uint32_t i = 0; i < count; i++) {
        samples[i] = (lm_sample){lm_flushed(points[i].x + 0.0f), lm_flushed(points[i].y + 0.0f), i};
        are_finite &= isfinite(samples[i].x) && isfinite(samples[i].y);
    }
    if (!are_finite) return LIMN_ERROR_ARGUMENT;
    if (tape.length <= SHORT_TAPE)
        return lm_sample_tape(d->sampler, tape, samples, count, d->answers);

    limn_bounds needed = LM_NO_BOUNDS;
    for (const lm_sample *s = samples; s < samples + count; s++)
        needed = lm_bounds_join(lm_point_bounds(s->x, s->y), needed);
    if (!cover(cells, d->sampler, tape, needed)) return LIMN_ERROR_MEMORY;
    return answer_in(d, 0, cells->box, samples, samples + count, count, 0);
}

limn_status lm_cells_answer(lm_cells *cells, lm_field_sampler *sampler, lm_tape tape,
                            const limn_vec2 *points, size_t count, lm_answer_arrays answers) {
    descent d = {cells, sampler, &answers};
    while (count > 0) {
        size_t chunk = count < CHUNK_POINTS ? count : CHUNK_POINTS;
        limn_status status = answer_chunk(&d, tape, points, chunk);
        if (status) return status;
        points += chunk;
        count -= chunk;
        for (int n = 0; n < LM_MAX_ANSWERS; n++)
            if (answers.arrays[n]) answers.arrays[n] += chunk * answers.strides[n];
    }
    return LIMN_OK;
}
