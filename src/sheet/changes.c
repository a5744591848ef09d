// What an offset did to the parts and holes, and what lies off the page.
//
// A *face* is a part or a hole, and is known by the loop around it. An outward offset grows the
// parts and shrinks the holes, and an inward one does the opposite. So a face that shrinks holds the
// loops that it has become, and the loop of one that grows lies in the face that it has become.
#include "sheet/findings.h"

#include "outline/nesting.h"

#include <stdlib.h>

bool lm_find_overhang(lm_findings_list *found, const limn_outline *outline, lm_box page) {
    const limn_measures *m = &outline->measures;
    const double beyond[] = {page.x0 - m->x0, m->x1 - page.x1, page.y0 - m->y0, m->y1 - page.y1};
    size_t side = 0;
    for (size_t i = 1; i < LM_COUNT(beyond); i++)
        if (beyond[i] > beyond[side]) side = i;
    if (beyond[side] <= m->tolerance) return true;
    double far = (side % 2 ? 1e6 : -1e6) * (m->x1 - m->x0 + m->y1 - m->y0);
    limn_nearest at = limn_outline_nearest(outline, m->centroid_x + (side < 2 ? far : 0), m->centroid_y + (side < 2 ? 0 : far));
    return LM_PUSH(*found, (limn_finding){LIMN_FINDING_OUTSIDE_PAGE, at.x, at.y, beyond[side]});
}

typedef struct comparison {
    lm_findings_list *found;
    const limn_outline *design, *moved;
    lm_nesting before, after;
    bool grows_parts;
    uint32_t *counts; // for each loop of one of the two
} comparison;

static lm_vector point_on(const limn_outline *outline, size_t loop) {
    const limn_vertex *v = limn_outline_loop(outline, loop, NULL);
    return (lm_vector){v->x, v->y};
}

static bool report(const comparison *c, limn_finding_kind kind, lm_box box) {
    return LM_PUSH(*c->found, (limn_finding){kind, (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2, 0});
}

static bool grows(const comparison *c, const lm_nested_loop *loop) { return (loop->area > 0) == c->grows_parts; }

// A hole that splits is no fault, but a part that does is.
static bool compare_shrinking(const comparison *c) {
    for (size_t i = 0; i < c->after.loops.count; i++) {
        const lm_nested_loop *loop = &c->after.loops.items[i];
        uint32_t face = grows(c, loop) ? LM_NO_LOOP : lm_locate(&c->before, point_on(c->moved, i));
        if (face != LM_NO_LOOP && c->counts[face]++ > 0 && !c->grows_parts && !report(c, LIMN_FINDING_PART_SPLIT, loop->box))
            return false;
    }
    for (size_t i = 0; i < c->before.loops.count; i++) {
        const lm_nested_loop *loop = &c->before.loops.items[i];
        if (!grows(c, loop) && c->counts[i] == 0 &&
            !report(c, c->grows_parts ? LIMN_FINDING_HOLE_CLOSED : LIMN_FINDING_PART_LOST, loop->box))
            return false;
    }
    return true;
}

// A hole of a part that was lost is not reported again.
static bool compare_growing(const comparison *c, uint32_t *counts) {
    for (size_t i = 0; i < c->before.loops.count; i++) {
        const lm_nested_loop *loop = &c->before.loops.items[i];
        if (!grows(c, loop) || (!c->grows_parts && loop->parent != LM_NO_LOOP && !c->counts[loop->parent])) continue;
        uint32_t face = lm_locate(&c->after, point_on(c->design, i));
        if ((face == LM_NO_LOOP ? !c->grows_parts : counts[face]++ > 0) &&
            !report(c, c->grows_parts ? LIMN_FINDING_PARTS_JOINED : LIMN_FINDING_HOLE_OPENED, loop->box))
            return false;
    }
    return true;
}

// An offset within the tolerance changes nothing for sure. A border is meant to join the parts.
bool lm_find_changes(lm_findings_list *found, const limn_outline *design, const limn_outline *moved,
                     const limn_tracing *t) {
    if (fabs(t->offset) <= moved->measures.tolerance || (t->offset > 0 && t->flags & LIMN_TRACE_FILL_HOLES)) return true;
    size_t count = design->measures.loops;
    comparison c = {found, design, moved, .grows_parts = t->offset > 0,
                    .counts = calloc(count + moved->measures.loops, sizeof(uint32_t))};
    bool ok = c.counts && lm_nest_loops(&c.before, &design->loops) && lm_nest_loops(&c.after, &moved->loops) &&
              compare_shrinking(&c) && compare_growing(&c, c.counts + count);
    lm_nesting_free(&c.before);
    lm_nesting_free(&c.after);
    free(c.counts);
    return ok;
}
