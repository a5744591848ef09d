// From a ring to the points that are fitted: its runs, with the corners between them put in. It
// also marks the knots and the stops among those points.
#include "outline/fit.h"

#include <string.h>

typedef struct builder {
    lm_fitter *fitter;
    limn_status status;
} builder;

static void add_point(builder *f, lm_crossing point, bool is_knot, bool is_stop) {
    lm_fitter *to = f->fitter;
    size_t count = to->points.count;
    bool is_repeat = count > 0 && to->points.items[count - 1].x == point.x &&
                     to->points.items[count - 1].y == point.y;
    bool is_added = is_repeat || LM_PUSH(to->points, point);
    uint32_t at = (uint32_t)to->points.count - 1;
    if (is_added && is_knot && (!to->knots.count || to->knots.items[to->knots.count - 1] != at))
        is_added = LM_PUSH(to->knots, at);
    uint32_t knot = (uint32_t)to->knots.count - 1;
    if (is_added && is_stop && (!to->stops.count || to->stops.items[to->stops.count - 1] != knot))
        is_added = LM_PUSH(to->stops, knot);
    if (!is_added) f->status = LIMN_ERROR_MEMORY;
}

// Adds a run without its first crossing, and what leads on to the one that starts at `resume`. The
// sides of a long thin tip must stay as they are, or they could cross.
static void add_run(builder *f, lm_edge_run run, size_t resume, lm_corner before, lm_corner after) {
    const lm_crossing *ring = f->fitter->ring.items;
    for (size_t i = run.first + 1; i < run.last; i++) add_point(f, ring[i], false, false);
    if (after.is_found) {
        limn_vec2 at = lm_to_floats(after.at);
        add_point(f, (lm_crossing){at.x, at.y, .is_cramped = true}, true,
                  after.is_stop || before.is_far);
    }
    for (size_t i = run.last; i <= resume && !after.is_found; i++)
        add_point(f, ring[i], true, before.is_far && i == run.last);
}

static void reverse(void *items, size_t count, size_t size) {
    char swapped[sizeof(lm_crossing)];
    for (char *low = items, *high = low + (count ? count - 1 : 0) * size; low < high;
         low += size, high -= size) {
        memcpy(swapped, low, size);
        memcpy(low, high, size);
        memcpy(high, swapped, size);
    }
}

static void rotate(void *items, size_t count, size_t first, size_t size) {
    reverse(items, first, size);
    reverse((char *)items + first * size, count - first, size);
    reverse(items, count, size);
}

// Starts the points at a stop, or else at the last knot, and repeats the first at the end.
static void close_points(builder *f) {
    lm_fitter *to = f->fitter;
    const lm_crossing *head = to->points.items, *tail = &to->points.items[to->points.count - 1];
    if (to->points.count > 1 && head->x == tail->x && head->y == tail->y &&
        to->knots.items[0] != 0) {
        // The ring's last point and first coincide, and the last is the knot.
        memmove(to->points.items, head + 1, --to->points.count * sizeof *head);
        for (size_t i = 0; i < to->knots.count; i++) to->knots.items[i]--;
    }
    uint32_t points = (uint32_t)to->points.count, knots = (uint32_t)to->knots.count;
    uint32_t knot = to->stops.count ? to->stops.items[0] : knots - 1, point = to->knots.items[knot];
    rotate(to->points.items, points, point, sizeof *head);
    rotate(to->knots.items, knots, knot, sizeof knot);
    for (size_t i = 0; i < knots; i++)
        to->knots.items[i] = (to->knots.items[i] + points - point) % points;
    for (size_t i = 0; i < to->stops.count; i++) to->stops.items[i] -= knot;
    if (!to->stops.count && !LM_PUSH(to->stops, 0)) f->status = LIMN_ERROR_MEMORY;
    add_point(f, to->points.items[0], true, true);
}

static limn_status find_corners(lm_fitter *fitter, const lm_fit_rules *rules) {
    size_t count = fitter->runs.count;
    if (!LM_RESERVE(fitter->corners, count)) return LIMN_ERROR_MEMORY;
    limn_status status = LIMN_OK;
    for (size_t i = 0; i < count && !status; i++) {
        lm_edge_run *next = &fitter->runs.items[(i + 1) % count], b = *next;
        size_t lap = i + 1 == count ? fitter->ring.count : 0;
        b.first += lap, b.last += lap;
        status = lm_find_corner(&fitter->field, &fitter->ring, rules->thin, &fitter->runs.items[i],
                                &b, &fitter->corners.items[i]);
        if (!status && rules->leaves_tips && fitter->corners.items[i].is_far &&
            !fitter->corners.items[i].is_wedge)
            fitter->corners.items[i] = (lm_corner){0};
        next->first = b.first - lap;
    }
    return status;
}

limn_status lm_place_knots(lm_fitter *fitter, const lm_fit_rules *rules) {
    if (!lm_find_runs(&fitter->ring, rules->noise, rules->thin, &fitter->runs))
        return LIMN_ERROR_MEMORY;
    fitter->points.count = fitter->knots.count = fitter->stops.count = 0;
    builder f = {fitter, find_corners(fitter, rules)};
    size_t n = fitter->ring.count, count = fitter->runs.count;
    const lm_edge_run *runs = fitter->runs.items;
    const lm_corner *corners = fitter->corners.items;
    for (size_t i = 0; count == 0 && i < n; i++) add_point(&f, fitter->ring.items[i], true, false);
    for (size_t i = 0; i < count && !f.status; i++) {
        size_t next = (i + 1) % count;
        add_run(&f, runs[i], runs[next].first + (next ? 0 : n), corners[(i + count - 1) % count],
                corners[i]);
        if (corners[next].is_far && !f.status)
            add_point(&f, fitter->points.items[fitter->points.count - 1], true, true);
    }
    if (!f.status) close_points(&f);
    return f.status;
}
