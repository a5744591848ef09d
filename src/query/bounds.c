// The bounds of a field's inside, by subdivision from a vast square.
//
// Intervals rule boxes out, but cannot be trusted to rule them in: a polygon's sign stays undecided
// along endless lines. So the bounds are those of witnesses: samples that are inside, or that are
// nearer to zero than they are to their neighbours, which catches a line too thin to be sampled.
#include "render/bounds.h"
#include "base/platform/denormals.h"
#include "query/query.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    FINE = 1024,      // boxes near zero are split down to this fraction of the shape's size
    COARSE = 16,      // other undecided ones to this fraction of their distance from the origin
    MAX_BOXES = 4096, // in one round; the most promising are kept
    ROUNDS = 24,
    NAN_REACH = 2,  // of the search for NaN, times the shape's greatest coordinate
    SCATTERS = 8,   // blocks of samples in one look around the hull
    NAN_SCALES = 4, // squares tried for an empty or endless shape, each 16 times the last
};

// The origin lies a third of the way along, and so never on the edge of a box.
static const limn_bounds start = {-LIMN_MAX_EXTENT * 2, -LIMN_MAX_EXTENT * 2, LIMN_MAX_EXTENT * 4,
                                  LIMN_MAX_EXTENT * 4};

typedef struct candidate {
    limn_bounds box;
    lm_instr *instrs; // its own
    uint32_t length;
    float remoteness; // of its samples from zero, in units of how much they vary
    limn_vec2 nearest;
} candidate;

typedef LM_ARRAY(candidate) candidates;

typedef struct search {
    lm_field_sampler *sampler;
    float level;
    limn_bounds hull;      // empty while x0 > x1
    limn_vec2 far_witness; // one past LIMN_MAX_EXTENT, if the hull is endless
    candidates next;
} search;

static void include(search *s, float x, float y) {
    if (fmaxf(fabsf(x), fabsf(y)) > LIMN_MAX_EXTENT) s->far_witness = (limn_vec2){x, y};
    s->hull = lm_bounds_join(lm_point_bounds(x, y), s->hull);
}

static bool is_empty(limn_bounds b) { return b.x0 > b.x1; }
static float size_of(limn_bounds b) { return fmaxf(b.x1 - b.x0, b.y1 - b.y0); }
static float extent_of(limn_bounds b) { return fmaxf(fmaxf(-b.x0, b.x1), fmaxf(-b.y0, b.y1)); }
static bool is_endless(limn_bounds hull) {
    return !is_empty(hull) && extent_of(hull) > LIMN_MAX_EXTENT;
}

// The search frees its tapes, and another may get the same address. So no plan is reused.
static limn_status sample_block(lm_field_sampler *sampler, lm_tape tape,
                                const lm_sample samples[LM_BLOCK_POINTS],
                                float values[LM_BLOCK_POINTS]) {
    sampler->planned = NULL;
    limn_status status =
        lm_sample_tape(sampler, tape, samples, LM_BLOCK_POINTS, &(lm_answer_arrays){{values}, {1}});
    sampler->planned = NULL;
    return status;
}

// Takes 4x4 samples in each box of the grid, its corners among them, and includes those inside.
static limn_status survey(search *s, lm_tape tape, const lm_grid *grid, candidate found[LM_LANES]) {
    lm_sample samples[LM_BLOCK_POINTS];
    float values[LM_BLOCK_POINTS];
    for (uint32_t i = 0; i < LM_BLOCK_POINTS; i++) {
        limn_bounds b = lm_grid_box(grid, (int)i / 16);
        float across = (float)(i & 3) / 3, up = (float)(i >> 2 & 3) / 3;
        samples[i] = (lm_sample){fminf(b.x0 + (b.x1 - b.x0) * across, b.x1),
                                 fminf(b.y0 + (b.y1 - b.y0) * up, b.y1), i};
    }
    limn_status status = sample_block(s->sampler, tape, samples, values);
    for (int lane = 0; lane < LM_LANES && !status; lane++) {
        float least = INFINITY, most = -INFINITY;
        found[lane] = (candidate){.box = lm_grid_box(grid, lane)};
        for (int i = 16 * lane; i < 16 * lane + 16; i++) {
            values[i] -= s->level;
            if (values[i] <= 0) include(s, samples[i].x, samples[i].y);
            if (values[i] < least) found[lane].nearest = (limn_vec2){samples[i].x, samples[i].y};
            least = fminf(least, values[i]);
            most = fmaxf(most, values[i]);
        }
        found[lane].remoteness = least <= 0 ? 0 : most > least ? least / (most - least) : INFINITY;
    }
    return status;
}

// Whether an undecided box is worth splitting. One too small for that may be a witness.
static bool is_worth_splitting(search *s, const candidate *c) {
    if (lm_bounds_contain(s->hull, c->box)) return false;
    float size = size_of(c->box), extent = extent_of(c->box),
          shape = is_empty(s->hull) ? 0 : size_of(s->hull);
    if (c->remoteness > 1) return size > fmaxf(extent, shape) / COARSE;
    if (size > shape / FINE && size > extent * 0x1p-19f) return true;
    include(s, c->nearest.x, c->nearest.y);
    return false;
}

static limn_status split(search *s, lm_tape tape, limn_bounds box) {
    lm_grid grid = lm_grid_over(box);
    candidate found[LM_LANES];
    limn_status status = survey(s, tape, &grid, found);
    if (status) return status;
    if (!lm_evaluate_grid_intervals(s->sampler, tape, &grid)) return LIMN_ERROR_MEMORY;

    lm_lanes lanes = 0;
    const lm_word *lows = s->sampler->pruner.findings.intervals[tape.length - 1].low;
    for (int lane = 0; lane < LM_LANES; lane++)
        if (lows[lane].f <= s->level && is_worth_splitting(s, &found[lane]))
            lanes |= (lm_lanes)(1u << lane);
    if (!lm_prune(&s->sampler->pruner, tape, lanes, LM_FOR_MORE, &s->sampler->pruned) ||
        !LM_RESERVE(s->next, s->next.count + LM_LANES))
        return LIMN_ERROR_MEMORY;
    for (int lane = 0; lane < LM_LANES; lane++) {
        if (!(lanes >> lane & 1)) continue;
        lm_tape pruned = s->sampler->pruned.tapes[lane];
        candidate c = found[lane];
        c.length = pruned.length;
        if (!(c.instrs = malloc(pruned.length * sizeof(lm_instr)))) return LIMN_ERROR_MEMORY;
        memcpy(c.instrs, pruned.instrs, pruned.length * sizeof(lm_instr));
        s->next.items[s->next.count++] = c;
    }
    return LIMN_OK;
}

// Boxes that may hold a zero come first, and of those the outermost.
static int by_promise(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    float x = fmaxf(a->remoteness, 1), y = fmaxf(b->remoteness, 1);
    if (x == y) x = extent_of(b->box), y = extent_of(a->box);
    return (x > y) - (x < y);
}

static limn_status subdivide(search *s, lm_tape tape) {
    limn_status status = split(s, tape, start);
    for (int round = 0; s->next.count > 0; round++) {
        candidates boxes = s->next;
        s->next = (candidates){0};
        qsort(boxes.items, boxes.count, sizeof *boxes.items, by_promise);
        size_t allowed = round < ROUNDS ? MAX_BOXES : 0;
        for (const candidate *c = boxes.items; c < boxes.items + boxes.count; c++) {
            if (!status && allowed > 0 && !is_endless(s->hull) &&
                !lm_bounds_contain(s->hull, c->box)) {
                status = split(s, (lm_tape){c->instrs, c->length}, c->box);
                allowed--;
            }
            free(c->instrs);
        }
        free(boxes.items);
    }
    free(s->next.items);
    return status;
}

// The corners of boxes can fall in step with a pattern, whose hull then ends wherever the search
// did. So points of an irrational sequence are tried around the hull, for as long as it grows.
static limn_status look_around(search *s, lm_tape tape) {
    limn_status status = LIMN_OK;
    for (int block = 0, misses = 0; !status && misses < SCATTERS; block++, misses++) {
        if (is_empty(s->hull) || is_endless(s->hull)) break;
        limn_bounds b = s->hull;
        float size = size_of(b), gap = size / COARSE, values[LM_BLOCK_POINTS];
        limn_bounds near = {b.x0 - gap, b.y0 - gap, b.x1 + gap, b.y1 + gap};
        lm_sample samples[LM_BLOCK_POINTS];
        for (uint32_t i = 0; i < LM_BLOCK_POINTS; i++) {
            double n = (double)block * LM_BLOCK_POINTS + i;
            samples[i] = (lm_sample){(float)(b.x0 + size * (5 * fmod(n * M_SQRT2, 1) - 2)),
                                     (float)(b.y0 + size * (5 * fmod(n * M_LOG2E, 1) - 2)), i};
        }
        status = sample_block(s->sampler, tape, samples, values);
        for (const lm_sample *p = samples; !status && p < samples + LM_BLOCK_POINTS; p++) {
            limn_bounds point = lm_point_bounds(p->x, p->y);
            if (!(values[p - samples] <= s->level) || lm_bounds_contain(near, point)) continue;
            include(s, p->x, p->y);
            misses = -1;
        }
    }
    return status;
}

// NaN is looked for around the shape and its mirror images in the axes, which is where pow() of a
// negative number loses a part. Much further out, it is more likely a harmless overflow.
static bool find_nan(const search *s, lm_tape tape, lm_nan *nan) {
    bool is_finite = !is_empty(s->hull) && !is_endless(s->hull);
    float reach = is_finite ? NAN_REACH * extent_of(s->hull) : 1;
    for (int scale = 0; scale < (is_finite ? 1 : NAN_SCALES) && !nan->is_found; scale++) {
        if (!lm_find_nan_area(s->sampler, tape, NAN, (limn_bounds){-reach, -reach, reach, reach},
                              nan))
            return false;
        reach *= 16;
    }
    return nan->is_found || !is_endless(s->hull) ||
           lm_find_dropped_nan(s->sampler, tape, s->far_witness, nan);
}

static bool check_hull(limn_bounds hull, float level, lm_nan nan, limn_error *error) {
    if (is_empty(hull))
        lm_error_set(error, LIMN_ERROR_EMPTY, "the shape is empty: its field is %s %g everywhere",
                     nan.is_found ? "NaN or above" : "above", level);
    else if (is_endless(hull))
        lm_error_set(error, LIMN_ERROR_ENDLESS,
                     "the shape is endless, or reaches past the limit of %g from the origin",
                     (double)LIMN_MAX_EXTENT);
    else
        return true;
    lm_blame_nan(error, nan);
    return false;
}

bool lm_query_bounds(limn_query *query, float level, limn_bounds *bounds, limn_error *error) {
    if (!query || !bounds)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "the query or the bounds are NULL");
    query->nan = (lm_nan){0};
    if (!lm_query_prepare_distances(query, error)) return false;
    search s = {.sampler = &query->sampler, .level = level, .hull = LM_NO_BOUNDS};
    lm_tape tape = lm_binding_tape(&query->distances.instance.binding);
    lm_float_mode mode = lm_flush_denormals();
    limn_status status = subdivide(&s, tape);
    if (!status) status = look_around(&s, tape);
    if (!status && !find_nan(&s, tape, &query->nan)) status = LIMN_ERROR_MEMORY;
    lm_float_mode_restore(mode);
    if (!lm_query_check(query, status, error) || !check_hull(s.hull, level, query->nan, error))
        return false;
    float margin = size_of(s.hull) / FINE;
    *bounds = (limn_bounds){s.hull.x0 - margin, s.hull.y0 - margin, s.hull.x1 + margin,
                            s.hull.y1 + margin};
    return true;
}

bool limn_query_bounds(limn_query *query, limn_bounds *bounds, limn_error *error) {
    return lm_query_bounds(query, 0, bounds, error);
}

bool limn_query_nan_place(const limn_query *query, limn_vec2 *place) {
    if (!query || !query->nan.is_found) return false;
    if (place) *place = query->nan.place;
    return true;
}
