// Bridges and gaps that are too thin. From points all along the outline, a disc is shrunk until it
// fits on one side, as in Ma, Bae and Choi's "3D medial axis point approximation using nearest
// neighbors and the normal field". If it then touches the outline across from the point, and not
// just round a corner, the two are the sides of a thin place.
#include "sheet/findings.h"

#include "base/error.h"
#include "path/angle.h"
#include "path/edge.h"
#include "path/hierarchy.h"

#include <stdlib.h>

enum { MAX_SAMPLES = 1 << 22, MAX_SHRINKS = 16, STEPS_IN_A_WIDTH = 4 };

#define TURN_STEP 0.13 // radians between samples round an arc or a corner
#define ACROSS 0.966   // the cosine of 15 degrees, by which the far side may be off the normal

typedef struct sample {
    limn_finding finding;
    uint32_t place; // its parent in a union-find forest, which has a tree for each thin place
    // Only in a root: the sum and the count of the place's narrowest samples, and their width.
    lm_vector sum;
    double count, least;
} sample;

typedef struct inspector {
    const limn_outline *outline;
    double width;
    LM_ARRAY(sample) samples;
    lm_work *work;
    bool goes_on; // until memory runs out, or a cancel
} inspector;

static void try_side(inspector *in, lm_vector point, lm_vector normal, limn_finding_kind kind) {
    double radius = in->width / 2 / ACROSS, slack = in->outline->measures.tolerance / 10;
    lm_vector across = {0, 0};
    for (int i = 0; i < MAX_SHRINKS; i++) {
        lm_vector centre = step(point, normal, radius);
        limn_nearest nearest = limn_outline_nearest(in->outline, centre.x, centre.y);
        lm_vector way = minus((lm_vector){nearest.x, nearest.y}, point);
        if (fabs(nearest.distance) > radius - slack || lm_dot(way, normal) <= 0) break;
        across = way;
        radius = lm_dot(way, way) / (2 * lm_dot(way, normal));
    }
    double width = norm(across);
    if (width == 0 || width > in->width - in->outline->measures.tolerance ||
        lm_dot(across, normal) < ACROSS * width)
        return;
    lm_vector middle = step(point, across, 0.5);
    in->goes_on = in->goes_on && LM_PUSH(in->samples, (sample){{kind, middle.x, middle.y, width},
                                                               (uint32_t)in->samples.count,
                                                               .least = width});
}

static double step_count(const inspector *in, const lm_edge *edge) {
    return ceil(fmax(STEPS_IN_A_WIDTH * lm_edge_length(edge) / in->width,
                     4 * lm_atan(fabs(edge->bulge)) / TURN_STEP));
}

static void try_edge(inspector *in, const lm_edge *edge) {
    int count = (int)step_count(in, edge);
    for (int i = 0; i < count && (in->goes_on &= lm_work_goes_on(in->work)); i++) {
        double t = lm_edge_t_at(edge, (i + 0.5) / count);
        lm_vector point = lm_edge_point(edge, t), outward = to_the_right(lm_edge_tangent(edge, t));
        try_side(in, point, outward, LIMN_FINDING_THIN_GAP);
        try_side(in, point, times(outward, -1), LIMN_FINDING_THIN_BRIDGE);
    }
}

// A corner has a fan of normals on the side that it turns away from.
static void try_corner(inspector *in, const lm_edge *before, const lm_edge *after) {
    lm_vector from = lm_edge_tangent(before, 1), to = lm_edge_tangent(after, -1);
    bool is_convex = lm_cross(from, to) > 0;
    double turn = atan2(lm_cross(from, to), lm_dot(from, to));
    int count = (int)ceil(fabs(turn) / TURN_STEP);
    for (int i = 0; i <= count && count > 1; i++) {
        lm_vector by = lm_direction(turn * i / count),
                  normal = turned(to_the_right(from), by.x, by.y);
        try_side(in, start_of(after), times(normal, is_convex ? 1 : -1),
                 is_convex ? LIMN_FINDING_THIN_GAP : LIMN_FINDING_THIN_BRIDGE);
    }
}

static sample *place_of(sample *samples, uint32_t id) {
    while (samples[id].place != id) id = samples[id].place = samples[samples[id].place].place;
    return &samples[id];
}

static bool join(void *user, uint32_t first, uint32_t second) {
    sample *samples = user, *a = place_of(samples, first), *b = place_of(samples, second);
    if (a->finding.kind != b->finding.kind) return true;
    a->least = b->least = lm_lesser(a->least, b->least);
    a->place = b->place = a < b ? a->place : b->place;
    return true;
}

// Samples whose discs overlap, or that follow each other, are of one place.
static bool join_samples(inspector *in) {
    lm_hierarchy near = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < in->samples.count; i++) {
        const limn_finding *f = &in->samples.items[i].finding;
        double reach = lm_greater(0.35 * f->width, 0.55 * in->width / STEPS_IN_A_WIDTH);
        ok = LM_PUSH(near.entries, (lm_hierarchy_entry){
                                       .box = lm_box_widen((lm_box){f->x, f->y, f->x, f->y}, reach),
                                       .id = i,
                                       .group = LM_NO_GROUP});
    }
    ok = ok && lm_hierarchy_build(&near) && lm_hierarchy_pairs(&near, join, in->samples.items);
    lm_hierarchy_free(&near);
    return ok;
}

static double distance_from_middle(const sample *place, const limn_finding *f) {
    return lm_distance((lm_vector){f->x, f->y}, times(place->sum, 1 / place->count));
}

// Where a place is equally narrow for some way, as a slot is, the middle of that stands for it.
static bool report_places(const inspector *in, lm_findings_list *found) {
    sample *samples = in->samples.items;
    double slack = in->outline->measures.tolerance;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < in->samples.count; i++) {
            sample *place = place_of(samples, i);
            limn_finding f = samples[i].finding;
            if (f.width > place->least + slack) continue;
            if (pass == 0) place->sum = plus(place->sum, (lm_vector){f.x, f.y}), place->count++;
            if (pass == 1 &&
                (place->finding.width > place->least + slack ||
                 distance_from_middle(place, &f) < distance_from_middle(place, &place->finding)))
                place->finding = f;
        }
    }
    for (uint32_t i = 0; i < in->samples.count; i++)
        if (samples[i].place == i && !LM_PUSH(*found, samples[i].finding)) return false;
    return true;
}

bool lm_find_thin_places(lm_findings_list *found, const limn_outline *outline, double width,
                         lm_phase phase, limn_error *error) {
    const lm_loops *loops = &outline->loops;
    if (width < 2 * outline->measures.tolerance)
        return lm_fail(error, LIMN_ERROR_LIMIT,
                       "the minimum width must be at least twice the tolerance, which is %g",
                       outline->measures.tolerance);
    if (STEPS_IN_A_WIDTH * outline->measures.length / width > MAX_SAMPLES)
        return lm_fail(error, LIMN_ERROR_LIMIT,
                       "the outline is past the limit of %d times the minimum width in length",
                       MAX_SAMPLES / STEPS_IN_A_WIDTH);
    inspector in = {outline, width, .work = phase.work, .goes_on = true};
    for (size_t loop = 0; in.goes_on && loop < loops->ends.count; loop++) {
        for (size_t i = 0; in.goes_on && i < lm_loop_size(loops, loop); i++) {
            in.goes_on =
                lm_phase_reach(phase, lm_loop_start(loops, loop) + i, loops->vertices.count);
            lm_edge edge = lm_loop_edge(loops, loop, i), next = lm_loop_edge(loops, loop, i + 1);
            try_edge(&in, &edge);
            try_corner(&in, &edge, &next);
        }
    }
    bool ok = in.goes_on && (!in.samples.count || (join_samples(&in) && report_places(&in, found)));
    free(in.samples.items);
    return ok || lm_fail_memory(error);
}
