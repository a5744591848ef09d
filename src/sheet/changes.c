// What an offset did to the parts and holes.
//
// A *face* is a part or a hole, and is known by the loop around it. An outward offset grows the
// parts and shrinks the holes, and an inward one does the opposite. So a face that shrinks holds
// the loops that it has become, and the loop of one that grows lies in the face that it has become.
#include "sheet/findings.h"

#include "outline/nesting.h"
#include "path/edge.h"
#include "sheet/spanning_tree.h"

#include <stdlib.h>

enum { MOST_POINTS = 1 << 19 }; // along an outline, to find where its faces meet

typedef struct stage {
    const limn_outline *outline;
    lm_nesting nesting;
} stage;

typedef struct comparison {
    lm_findings_list *found;
    stage before, after;
    double offset;
    bool *survives; // for each loop of the design that bounds a face that shrinks
    lm_work *work;
} comparison;

// The face of the other stage that a loop lies in.
static uint32_t locate(const stage *own, size_t loop, const stage *other) {
    const limn_vertex *v = limn_outline_loop(own->outline, loop, NULL);
    return lm_enclosing_loop(&other->nesting, (lm_vector){v->x, v->y});
}

static bool shrinks(const comparison *c, const lm_nested_loop *loop) {
    return (loop->area > 0) == (c->offset < 0);
}

// The centroid of its line, from chords.
static lm_vector middle_of(const lm_loops *loops, size_t loop) {
    enum { CHORDS = 32 };
    lm_vector sum = {0, 0};
    double length = 0;
    for (size_t i = 0; i < lm_loop_size(loops, loop); i++) {
        lm_edge edge = lm_loop_edge(loops, loop, i);
        for (int k = 0; k < CHORDS; k++) {
            lm_vector a = lm_edge_point(&edge, 2.0 * k / CHORDS - 1),
                      b = lm_edge_point(&edge, 2.0 * (k + 1) / CHORDS - 1);
            sum = step(sum, plus(a, b), lm_distance(a, b) / 2);
            length += lm_distance(a, b);
        }
    }
    return times(sum, 1 / length);
}

static bool find_losses(const comparison *c) {
    for (size_t i = 0; i < c->after.nesting.loops.count; i++) {
        uint32_t face = locate(&c->after, i, &c->before);
        if (face != LM_NO_LOOP) c->survives[face] = true;
    }
    for (size_t i = 0; i < c->before.nesting.loops.count; i++) {
        const lm_nested_loop *loop = &c->before.nesting.loops.items[i];
        if (!shrinks(c, loop) || c->survives[i]) continue;
        lm_vector middle = middle_of(&c->before.outline->loops, i);
        limn_finding_kind kind = c->offset > 0 ? LIMN_FINDING_HOLE_CLOSED : LIMN_FINDING_PART_LOST;
        if (!LM_PUSH(*c->found, (limn_finding){kind, middle.x, middle.y, 0})) return false;
    }
    return true;
}

// Reports where the faces of one stage come nearest, if they are one face in the other. Those faces
// are holes for LIMN_FINDING_HOLE_OPENED, and otherwise parts. A lost part's holes are skipped.
static bool find_meetings(const comparison *c, const stage *own, const stage *other,
                          limn_finding_kind kind) {
    size_t count = 0;
    lm_grouped_loop *members = calloc(own->nesting.loops.count, sizeof *members);
    for (uint32_t i = 0; members && i < own->nesting.loops.count; i++) {
        const lm_nested_loop *loop = &own->nesting.loops.items[i];
        bool is_hole = loop->area < 0, of_holes = kind == LIMN_FINDING_HOLE_OPENED;
        uint32_t part = is_hole && loop->parent != LM_NO_LOOP ? loop->parent : i;
        if (!of_holes || c->survives[part])
            members[count++] =
                (lm_grouped_loop){locate(own, i, other), is_hole == of_holes ? i : loop->parent, i};
    }
    lm_places places = {0};
    double spacing = fmax(fabs(c->offset) / 2, own->outline->measures.length / MOST_POINTS);
    bool ok = members &&
              lm_connect_groups(&places, &own->outline->loops, members, count, spacing, c->work);
    for (size_t i = 0; ok && i < places.count; i++)
        ok = LM_PUSH(*c->found, (limn_finding){kind, places.items[i].x, places.items[i].y, 0});
    free(places.items);
    free(members);
    return ok;
}

// Three cases are not reported: an offset within the tolerance, an outward offset with filled
// holes, which is meant to join the parts, and a hole that splits.
bool lm_find_changes(lm_findings_list *found, const limn_outline *design, const limn_outline *moved,
                     const limn_tracing *t, lm_work *work) {
    if (fabs(t->offset) <= moved->measures.tolerance ||
        (t->offset > 0 && t->flags & LIMN_TRACE_FILL_HOLES))
        return true;
    comparison c = {found,
                    {.outline = design},
                    {.outline = moved},
                    t->offset,
                    calloc(design->measures.loops, sizeof(bool)),
                    work};
    bool ok =
        c.survives && lm_nest_loops(&c.before.nesting, &design->loops) &&
        lm_nest_loops(&c.after.nesting, &moved->loops) && find_losses(&c) &&
        (t->offset > 0 ? find_meetings(&c, &c.before, &c.after, LIMN_FINDING_PARTS_JOINED)
                       : find_meetings(&c, &c.after, &c.before, LIMN_FINDING_PART_SPLIT) &&
                             find_meetings(&c, &c.before, &c.after, LIMN_FINDING_HOLE_OPENED));
    lm_nesting_free(&c.before.nesting);
    lm_nesting_free(&c.after.nesting);
    free(c.survives);
    return ok;
}
